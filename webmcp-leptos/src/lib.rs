//! Makes a Leptos site usable by AI agents through WebMCP.
//!
//! A component declares a [`Tool`] with [`use_webmcp_tool`]. The tool is offered while the
//! component is mounted, its input is checked against the schema that agents see, and its answer
//! goes out once the page shows what it did. The same component runs on a server, where the hooks
//! do nothing.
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
//!     let add = move |AddTodo { text }| todos.write().push(text);
//!     use_webmcp_tool(Tool::new("add_todo", "Add a to-do", add));
//!     view! { <p>{move || todos.get().join(", ")}</p> }
//! }
//! ```
//!
//! The handler's argument is the tool's input, and its doc comments are what the agent reads. The
//! handler runs like an event handler, with the latest signals and the component's context. It may
//! be async, and answers with `()`, a string, [`Json`], or a `Result` of one.
//!
//! # Asking first, and following state
//!
//! A tool's name, description and options take signals, and the agent's list follows them.
//!
//! ```
//! # use leptos::prelude::*;
//! # use webmcp_leptos::prelude::*;
//! #[derive(Deserialize, JsonSchema)]
//! struct Remove {
//!     /// The to-do to remove.
//!     text: String,
//! }
//!
//! #[component]
//! fn Remover(todos: RwSignal<Vec<String>>) -> impl IntoView {
//!     let remove = move |input: Remove| todos.write().retain(|todo| *todo != input.text);
//!     use_webmcp_tool(
//!         Tool::new("remove_todo", "Remove a to-do", remove)
//!             .choices("text", todos)
//!             .confirm(|input| format!("Remove {}?", input.text)),
//!     );
//! }
//! ```
//!
//! # Where to go next
//!
//! | To | Use |
//! | --- | --- |
//! | Make a form a tool | [`tool_form`], or [`use_webmcp_forms`] for hand-written markup |
//! | Dispatch an action, or call a server function | [`Tool::from_action`], [`Tool::from_server_fn`] |
//! | Put a policy, a log or undo around every call | [`use_tool_middleware`] |
//! | Show what the agent is doing | [`use_open_calls`], [`on_tool_call`] |
//! | Keep tools out of a visitor's first load | [`use_lazy_tools`], and the `lazy` feature |
//! | Answer with a long list, a page at a time | [`Paging`] |
//! | Serve one definition in the page and from a server | [`SharedTool`] |
//!
//! The `manual` module has the guide and every other page. It is built with the `manual` feature.
//!
//! # Features
//!
//! There is no `ssr`, `hydrate` or `csr` feature.
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `schemars` (default) | Input and output schemas derived from Rust types |
//! | `lazy` | The engine in a chunk that only agents fetch. The build must be split |
//! | `router` | The `navigate` tool, in `router` |
//! | `devtools` | A panel to see, try and check the page's tools, in `devtools` |
//! | `testing` | Calling a component's tools in `cargo test`, in `testing` |
//! | `meta` | `WebMcpMeta`: origin-trial tokens, and asking agents to wait for the tools |
//! | `manifest` | Tools from data, and search, in `manifest` |
//! | `analytics` | First-party usage figures, in `analytics` |
//! | `server` | For any server: a shared tool's descriptor and checked call |
//! | `axum` | For servers: tools over HTTP, and Agent Skills, in `server` |
//! | `leptos_axum` | For servers: `ResponseOptions` in served tools |
//! | `mcp` | For servers: the same tools as an MCP endpoint |
//! | `sqlite` | For servers: usage figures in SQLite |
#![cfg_attr(docsrs, feature(doc_cfg))]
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

/// The manual. Start with the [guide](manual::guide).
// Its examples are tested with an app's dependencies, and not here.
#[cfg(all(feature = "manual", doc, not(doctest)))]
pub mod manual {
    include!(concat!(env!("OUT_DIR"), "/manual.rs"));
}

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
