use std::{fmt, sync::Arc};

use futures::future::BoxFuture;
use serde_json::Value;

use crate::{
    schema::Input,
    tool::{Annotations, Caller, Descriptor, ToolContext, ToolResult},
};

pub(crate) type Middleware =
    Arc<dyn Fn(ToolCall, Next) -> BoxFuture<'static, ToolResult> + Send + Sync>;

/// A call as middleware sees it: validated, and not yet confirmed.
#[derive(Clone)]
pub struct ToolCall {
    pub(super) tool: Arc<Descriptor>,
    pub(super) input: Input,
    pub(super) context: ToolContext,
}

impl ToolCall {
    /// A number that no other call of this page or server process has.
    pub fn id(&self) -> u64 {
        self.context.id()
    }

    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool.name
    }

    /// The input, after any repair.
    pub fn input(&self) -> &Value {
        self.input.value()
    }

    /// Who made the call.
    pub fn caller(&self) -> Caller {
        self.context.caller()
    }

    /// The tool's hints, such as whether it is read-only.
    pub fn annotations(&self) -> Annotations {
        self.tool.annotations
    }

    /// What the handler gets: a way to ask the user, and a request's extensions.
    pub fn context(&self) -> &ToolContext {
        &self.context
    }
}

impl fmt::Debug for ToolCall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolCall")
            .field("id", &self.id())
            .field("tool", &self.tool())
            .finish_non_exhaustive()
    }
}

/// The rest of a call: later middleware, the user's approval and the handler.
#[must_use = "the tool does not run unless `run` is awaited"]
pub struct Next(pub(super) BoxFuture<'static, ToolResult>);

impl Next {
    /// Lets the call go on, and resolves to its outcome.
    pub async fn run(self) -> ToolResult {
        self.0.await
    }
}

impl fmt::Debug for Next {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Next").finish_non_exhaustive()
    }
}
