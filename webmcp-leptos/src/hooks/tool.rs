use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;

use crate::{
    page::{self, Mounted},
    registry::ToolStatus,
    tool::{AnyTool, ToolResult},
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
    ToolHandle(StoredValue::new(Mounted::declare(tool.into())))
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
        page::call_from_page(self.0.try_get_value(), input)
    }

    /// Takes the tool off the page for good, before its component's cleanup does.
    pub fn unregister(self) {
        if let Some(mounted) = self.0.try_get_value() {
            mounted.release();
        }
    }
}
