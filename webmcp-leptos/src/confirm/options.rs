use std::{rc::Rc, time::Duration};

use crate::{
    page::Stack,
    platform::{current_owner, in_scope},
};

/// The words of the default dialog, and how long any question stays open.
#[derive(Clone, Debug)]
pub struct ConfirmOptions {
    /// The dialog's heading.
    pub title: String,
    /// The label of the button that approves.
    pub allow: String,
    /// The label of the button that declines.
    pub deny: String,
    /// A question unanswered for this long is declined, as some clients block while a call is open.
    pub timeout: Duration,
}

impl Default for ConfirmOptions {
    fn default() -> Self {
        Self {
            title: "Your assistant needs approval".into(),
            allow: "Allow".into(),
            deny: "Deny".into(),
            timeout: Duration::from_secs(120),
        }
    }
}

thread_local! {
    static SOURCES: Stack<dyn Fn() -> ConfirmOptions> = Stack::new();
}

/// Sets the page's [`ConfirmOptions`] until the component's cleanup. The closure runs for each
/// question, so it can read the current language.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::{ConfirmOptions, use_confirm_options};
///
/// #[component]
/// fn App() -> impl IntoView {
///     use_confirm_options(|| ConfirmOptions {
///         title: "Bitte bestätigen".into(),
///         allow: "Erlauben".into(),
///         deny: "Ablehnen".into(),
///         ..Default::default()
///     });
/// }
/// ```
pub fn use_confirm_options(options: impl Fn() -> ConfirmOptions + 'static) {
    let owner = current_owner();
    Stack::hold(
        &SOURCES,
        Rc::new(move || in_scope(owner.as_ref(), &options)),
    );
}

pub(super) fn current() -> ConfirmOptions {
    SOURCES
        .with(Stack::entries)
        .pop()
        .map(|source| source())
        .unwrap_or_default()
}
