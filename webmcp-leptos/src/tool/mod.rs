//! What a tool is: inert data and closures, and what a call takes and gives.

mod choice;
mod context;
mod definition;
mod descriptor;
mod error;
mod handler;
mod options;
mod output;
mod output_type;
mod shared;
mod step;

pub use self::{
    choice::IntoChoice,
    context::{CallStage, Caller, ToolContext},
    definition::AnyTool,
    descriptor::Annotations,
    error::{ErrorCode, ToolError},
    handler::{Handler, NoInput, SharedHandler, ToolInput},
    output::{IntoToolResult, Json, ToolOutput, ToolResult},
    output_type::{DescribesOutput, SameAs, Undeclared},
    shared::SharedTool,
};
pub(crate) use self::{
    choice::read_choices,
    definition::{SchemaSource, Stance},
    descriptor::Descriptor,
    handler::{Run, erase, local_run, parse},
    options::{OnUnmount, Options, option_methods},
    output::is_result,
    shared::SharedSchema,
    step::{Action, Phase, Step, Steps, Wait},
};
