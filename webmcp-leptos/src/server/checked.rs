//! A shared tool for a server that is not axum.

use std::{fmt, sync::Arc};

use serde_json::{Value, json};

use super::{
    SetupError,
    outlasting::outlasting,
    scope::isolated,
    served::{Served, Settings},
};
use crate::{Caller, SharedTool, ToolResult, call::Call};

/// A [`SharedTool`] that any server can list and call. Clones share it.
///
/// ```
/// use webmcp_leptos::{prelude::*, server::CheckedTool};
///
/// let hours = CheckedTool::new(SharedTool::new("get_hours", "When the shop is open", || "9 to 5"))?;
/// assert_eq!(hours.descriptor()["name"], "get_hours");
/// let answer = futures::executor::block_on(hours.call(b"{}", || ()));
/// assert_eq!(answer.unwrap().to_wire(), "9 to 5");
/// # Ok::<(), webmcp_leptos::server::SetupError>(())
/// ```
#[derive(Clone)]
pub struct CheckedTool(Arc<Served>);

impl CheckedTool {
    /// It fails if the tool cannot be defined.
    pub fn new(tool: SharedTool) -> Result<Self, SetupError> {
        Served::new(tool).map(Arc::new).map(Self)
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.0.descriptor.name
    }

    /// The tool as a browser's host is told of it.
    pub fn descriptor(&self) -> Value {
        json!(*self.0.descriptor)
    }

    /// Checks the JSON `input` against the tool's limits and schema, repairs it, and runs the tool.
    ///
    /// The call has a root owner of its own, to which `provide` may add context. A panic or a
    /// converted error goes to the log, and not into the result.
    ///
    /// If the future is dropped on a tokio runtime, such as actix's, a writing call still runs to its
    /// end. On any other runtime it stops.
    pub async fn call(&self, input: &[u8], provide: impl FnOnce()) -> ToolResult {
        let call = Call::receive(self.0.read(input), Caller::Http);
        let (tool, context) = (self.0.clone(), call.context.clone());
        let running = async move { tool.run(&Settings::default(), call).await };
        let running = Box::pin(isolated(provide, running));
        outlasting(context, running).await
    }
}

impl fmt::Debug for CheckedTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CheckedTool").field(&self.name()).finish()
    }
}
