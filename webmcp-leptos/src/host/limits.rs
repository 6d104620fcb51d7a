use std::cell::Cell;

use super::ModelContext;

/// How much a host with caps accepts in one page load. See [`set_host_limits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostLimits {
    /// The most tools in its list. The default is 100.
    pub tools: usize,
    /// The most bytes of JSON for all of them. The default is 65,536.
    pub bytes: usize,
    /// The most changes of the list, the first listing included. The default is 10.
    pub changes: usize,
    /// Which hosts are held to these.
    pub hosts: LimitedHosts,
}

/// Which hosts are held to the [`HostLimits`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LimitedHosts {
    /// Those that cannot announce a change of their list, such as ChatGPT's browser. The default.
    WithoutEvents,
    /// Every host.
    All,
    /// No host.
    None,
}

const DEFAULT: HostLimits = HostLimits {
    tools: 100,
    bytes: 65_536,
    changes: 10,
    hosts: LimitedHosts::WithoutEvents,
};

impl Default for HostLimits {
    fn default() -> Self {
        DEFAULT
    }
}

thread_local! {
    static LIMITS: Cell<HostLimits> = const { Cell::new(DEFAULT) };
}

/// Sets the page's [`HostLimits`]. Call it in `main` or in the root component: it has no effect
/// once the first tool has reached a host.
///
/// ```
/// use webmcp_leptos::{HostLimits, LimitedHosts, set_host_limits};
///
/// // See in Chrome what a host with caps sees.
/// set_host_limits(HostLimits { hosts: LimitedHosts::All, ..Default::default() });
/// ```
pub fn set_host_limits(limits: HostLimits) {
    LIMITS.set(limits);
}

impl HostLimits {
    pub(crate) fn of_page() -> Self {
        LIMITS.get()
    }

    pub(crate) fn apply_to(self, host: &ModelContext) -> bool {
        match self.hosts {
            LimitedHosts::WithoutEvents => !host.announces_changes(),
            LimitedHosts::All => true,
            LimitedHosts::None => false,
        }
    }
}
