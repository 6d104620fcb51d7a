use std::{fmt, rc::Rc, sync::Arc};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use serde_json::Value;

use super::door::{self, Engine};
use crate::{
    page::Mounted,
    platform::{is_page, scoped},
    registry::ToolStatus,
    tool::{AnyTool, ToolError, ToolResult},
};

/// Offers a tool to agents while the calling component is mounted.
///
/// The host hears of the tool again only if its name, description, schema or options change in
/// content. Signals that `run` or `confirm` read cause no registration at all.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn Counter() -> impl IntoView {
///     let count = RwSignal::new(0);
///     let tool = use_webmcp_tool(Tool::new("increment", "Add one", move || *count.write() += 1));
///     view! { <p>{count} " (the tool is " {move || tool.status().get().as_str()} ")"</p> }
/// }
/// ```
///
/// # On the server
///
/// Nothing is registered or kept, and the status is `Pending`.
pub fn use_webmcp_tool(tool: impl Into<AnyTool>) -> ToolHandle {
    ToolHandle(StoredValue::new(Mounted::declare(tool.into(), claim)))
}

fn claim(mounted: &Arc<Mounted>, tool: &Rc<AnyTool>) {
    match door::engine() {
        Ok(engine) => engine.claim(mounted, tool),
        Err(status) => _ = mounted.set_status(status),
    }
}

/// Calls a tool without the host. Dropping the future cancels the call.
pub(super) async fn call(tool: Option<Arc<Mounted>>, input: Value) -> ToolResult {
    let tool = tool.filter(|_| is_page());
    let tool = tool.ok_or_else(ToolError::unavailable)?;
    let calling = async { door::open().await?.call(tool, input).await };
    SendWrapper::new(scoped(None, calling)).await
}

/// A tool that a component has declared. It stays safe to use after the component is gone.
#[derive(Clone, Copy)]
pub struct ToolHandle(StoredValue<Arc<Mounted>>);

impl ToolHandle {
    fn signal<T: Send + Sync + 'static>(
        self,
        read: fn(&Mounted) -> T,
        when_gone: fn() -> T,
    ) -> Signal<T> {
        let mounted = self.0.try_get_value();
        Signal::derive(move || mounted.as_deref().map_or_else(when_gone, read))
    }

    /// Where the tool stands with the host.
    pub fn status(self) -> Signal<ToolStatus> {
        self.signal(Mounted::status, || ToolStatus::Disabled)
    }

    /// How many calls are open, those that wait for the user included.
    pub fn running(self) -> Signal<usize> {
        self.signal(Mounted::running, || 0)
    }

    /// How the last finished call ended.
    pub fn last_result(self) -> Signal<Option<ToolResult>> {
        self.signal(Mounted::last_result, || None)
    }

    /// Calls the tool as an agent would, with validation and confirm. It needs no host.
    ///
    /// Dropping the future cancels the call.
    pub fn call(self, input: Value) -> impl Future<Output = ToolResult> + Send + 'static {
        call(self.0.try_get_value(), input)
    }

    /// Takes the tool off the page for good, before its component's cleanup does.
    pub fn unregister(self) {
        if let Some(mounted) = self.0.try_get_value() {
            mounted.release();
        }
    }
}

impl fmt::Debug for ToolHandle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolHandle").finish_non_exhaustive()
    }
}
