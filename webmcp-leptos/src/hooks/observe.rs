use std::{rc::Rc, sync::Arc};

use leptos::prelude::on_cleanup;

use crate::{
    call::FinishedCall,
    page::{OBSERVERS, Stack, runtime},
};

/// Runs `observer` for each finished call of any tool on the page, until the component's cleanup.
///
/// ```
/// use leptos::{logging::log, prelude::*};
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn CallLog() -> impl IntoView {
///     on_tool_call(|call| log!("{}: {} in {:?}", call.tool(), call.outcome(), call.duration()));
/// }
/// ```
///
/// # On the server
///
/// The observer never runs.
pub fn on_tool_call(observer: impl Fn(&FinishedCall) + 'static) {
    let owner = runtime::current_owner();
    // A call can end just before the cleanup, and be reported just after it.
    let mounted = Arc::new(());
    let is_mounted = Arc::downgrade(&mounted);
    on_cleanup(move || drop(mounted));
    let in_scope = move |call: &FinishedCall| {
        if owner.is_none() || is_mounted.strong_count() > 0 {
            runtime::in_scope(owner.as_ref(), || observer(call));
        }
    };
    Stack::hold(&OBSERVERS, Rc::new(in_scope), || ());
}
