//! What a tool is: its definition, its handler, and what a call takes and gives.

mod context;
mod descriptor;
mod error;
mod handler;
mod local;
mod options;
mod output;
mod shared;

#[cfg(any(feature = "router", feature = "manifest"))]
pub(crate) use self::handler::parse;
pub use self::{
    context::{Caller, ToolContext},
    descriptor::Annotations,
    error::{ErrorCode, ToolError},
    handler::{Handler, NoInput, SharedHandler, ToolInput},
    local::{AnyTool, Tool},
    output::{IntoToolResult, Json, ToolOutput, ToolResult},
    shared::SharedTool,
};
pub(crate) use self::{
    descriptor::Descriptor,
    local::{Ask, Confirm, Stance},
    options::{Options, option_methods},
};
