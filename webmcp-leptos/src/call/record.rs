use std::time::Duration;

use serde_json::Value;

use crate::tool::{Caller, ToolContext, ToolResult};

/// A call that has been answered.
#[derive(Clone, Debug)]
pub struct FinishedCall {
    pub(crate) tool: String,
    pub(crate) context: ToolContext,
    pub(crate) result: ToolResult,
    pub(crate) duration: Duration,
}

impl FinishedCall {
    /// The number that [`ToolContext::id`] gave.
    pub fn id(&self) -> u64 {
        self.context.id()
    }

    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// Who called.
    pub fn caller(&self) -> Caller {
        self.context.caller()
    }

    /// The input as it was sent. It is null if the input was past a limit or not JSON.
    pub fn input(&self) -> &Value {
        self.context.raw_input()
    }

    /// What the handler was given instead, if the input was repaired.
    pub fn repaired_input(&self) -> Option<Value> {
        let repaired = self.context.repaired_input();
        repaired.map(|input| input.value().clone())
    }

    /// The answer.
    pub fn result(&self) -> &ToolResult {
        &self.result
    }

    /// `ok`, or the error's code.
    pub fn outcome(&self) -> &'static str {
        self.result
            .as_ref()
            .map_or_else(|error| error.code().as_str(), |_| "ok")
    }

    /// From the call's arrival to its result, with any time that the user took to answer.
    pub fn duration(&self) -> Duration {
        self.duration
    }
}
