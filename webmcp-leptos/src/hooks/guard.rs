use leptos::prelude::*;

use super::{ToolHandle, use_webmcp_tool};
use crate::{platform, tool::AnyTool};

/// Offers a tool from outside any component, until the guard is dropped.
///
/// ```
/// use webmcp_leptos::prelude::*;
///
/// let guard = register_tool(Tool::new("get_version", "The app's version", || "1.4.0").read_only());
/// guard.forget(); // Keep it for the life of the page.
/// ```
///
/// # On the server
///
/// Nothing is registered.
pub fn register_tool(tool: impl Into<AnyTool>) -> ToolGuard {
    if platform::IN_BROWSER {
        // The app may not have been mounted yet.
        _ = any_spawner::Executor::init_wasm_bindgen();
    }
    // A root, so that no component's cleanup ends it.
    let owner = Owner::default();
    let handle = owner.with(|| use_webmcp_tool(tool));
    // On a server, entering a root also switches the request's arena.
    if let Some(current) = Owner::current() {
        current.set();
    }
    ToolGuard {
        _owner: owner,
        handle,
    }
}

/// Unregisters its tool when dropped.
#[must_use = "the tool is unregistered when the guard is dropped"]
#[derive(Debug)]
pub struct ToolGuard {
    _owner: Owner,
    handle: ToolHandle,
}

impl ToolGuard {
    /// The tool's handle.
    pub fn handle(&self) -> ToolHandle {
        self.handle
    }

    /// Keeps the tool for the life of the page.
    pub fn forget(self) {
        if platform::is_page() {
            std::mem::forget(self);
        }
    }
}
