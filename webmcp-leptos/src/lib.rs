//! Makes a Leptos site usable by AI agents through WebMCP.
//!
//! A component declares a [`Tool`] with [`use_webmcp_tool`]. The tool is offered while the component
//! is mounted, its input is checked against the schema that agents see, and its answer goes out
//! once the page shows what it did. The same component runs on a server, where the hooks do nothing.
//!
//! ```
//! use leptos::prelude::*;
//! use webmcp_leptos::prelude::*;
//!
//! #[derive(Deserialize, JsonSchema)]
//! struct AddTodo {
//!     /// What needs doing.
//!     text: String,
//! }
//!
//! #[component]
//! fn Todos() -> impl IntoView {
//!     let todos = RwSignal::new(Vec::new());
//!     use_webmcp_tool(Tool::new("add_todo", "Add a to-do", move |AddTodo { text }| todos.write().push(text)));
//!     view! { <p>{move || todos.get().join(", ")}</p> }
//! }
//! ```
#![warn(missing_docs, missing_debug_implementations)]
// The types of the panel's views nest deeply.
#![recursion_limit = "256"]

mod action;
#[cfg(feature = "analytics")]
pub mod analytics;
mod call;
#[cfg(any(feature = "devtools", feature = "testing"))]
pub mod checks;
mod confirm;
#[cfg(feature = "devtools")]
pub mod devtools;
mod forms;
mod hooks;
mod host;
mod json;
#[cfg(feature = "manifest")]
pub mod manifest;
#[cfg(feature = "meta")]
mod meta;
#[cfg(any(feature = "router", feature = "manifest"))]
mod navigation;
mod page;
mod paging;
mod platform;
mod registry;
#[cfg(feature = "router")]
pub mod router;
mod schema;
#[cfg(feature = "server")]
pub mod server;
#[cfg(feature = "testing")]
pub mod testing;
#[cfg(any(feature = "axum", feature = "manifest"))]
mod text_file;
mod tool;

#[cfg(feature = "meta")]
pub use self::meta::{WebMcpMeta, WebMcpMetaProps};
pub use self::{
    action::{ActionOutput, ToolAction},
    call::{FinishedCall, Next, ToolCall},
    confirm::{
        ConfirmFn, ConfirmOptions, IntoQuestion, Prompt, use_confirm_handler, use_confirm_options,
        use_confirm_prompt,
    },
    forms::{FormValue, FormValues, ToolAttributes},
    hooks::{
        OpenCall, RegisteredTool, Tool, ToolForm, ToolGuard, ToolHandle, on_tool_call,
        register_tool, tool_form, use_declared_tools, use_lazy_tools, use_open_calls,
        use_registered_tools, use_tool_middleware, use_webmcp_forms, use_webmcp_forms_in,
        use_webmcp_host, use_webmcp_tool,
    },
    host::{HostKind, HostLimits, LimitedHosts, set_host_limits},
    paging::{Paged, Paging},
    registry::ToolStatus,
    tool::{
        Annotations, AnyTool, CallStage, Caller, ErrorCode, Handler, IntoChoice, IntoToolResult,
        Json, NoInput, SharedHandler, SharedTool, ToolContext, ToolError, ToolInput, ToolOutput,
        ToolResult,
    },
};

/// What checks [`Tool::output`] at compile time. An app has no need to name these.
pub mod output {
    pub use crate::tool::{DescribesOutput, SameAs, Undeclared};
}

/// Its `Value` is part of this crate's API.
pub use serde_json;

/// What most components need. The derives also need `serde` and `schemars` in your `Cargo.toml`.
pub mod prelude {
    #[cfg(feature = "schemars")]
    #[doc(no_inline)]
    pub use schemars::JsonSchema;
    #[doc(no_inline)]
    pub use serde::{Deserialize, Serialize};

    #[cfg(feature = "devtools")]
    pub use crate::devtools::WebMcpDevtools;
    pub use crate::{
        Json, SharedTool, Tool, ToolAttributes, ToolContext, ToolError, ToolStatus, on_tool_call,
        register_tool, tool_form, use_lazy_tools, use_open_calls, use_registered_tools,
        use_tool_middleware, use_webmcp_forms, use_webmcp_forms_in, use_webmcp_host,
        use_webmcp_tool,
    };
}
