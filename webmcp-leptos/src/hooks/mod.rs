//! What a component calls. It only declares, and reaches the engine through the [`door`].

mod confirm;
pub(crate) mod door;
mod forms;
mod guard;
mod handle;
mod lazy;
mod list;
mod middleware;
mod observe;
mod presence;
#[cfg(feature = "router")]
pub(crate) mod routing;
pub(crate) mod schemas;
mod tool;
mod tool_form;

pub use self::{
    forms::{use_webmcp_forms, use_webmcp_forms_in},
    guard::{ToolGuard, register_tool},
    handle::{ToolHandle, use_webmcp_tool},
    lazy::use_lazy_tools,
    list::{RegisteredTool, use_declared_tools, use_registered_tools, use_webmcp_host},
    middleware::use_tool_middleware,
    observe::{OpenCall, on_tool_call, use_open_calls},
    tool::Tool,
    tool_form::{ToolForm, tool_form},
};
