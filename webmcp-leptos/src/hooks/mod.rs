//! The hooks, and the handles that they return.

mod guard;
mod list;
mod observe;
mod tool;

pub use self::{
    guard::{ToolGuard, register_tool},
    list::{RegisteredTool, use_declared_tools, use_registered_tools, use_webmcp_host},
    observe::on_tool_call,
    tool::{ToolHandle, use_webmcp_tool},
};
