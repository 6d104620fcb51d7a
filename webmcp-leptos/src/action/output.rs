use std::{any::TypeId, fmt::Display};

use serde::Serialize;

use crate::tool::{IntoToolResult, Json, ToolError, ToolResult, is_result};

/// What an action may give: a `Result` of anything `Serialize`, `()`, a `String`, or `Json`.
#[diagnostic::on_unimplemented(
    message = "a tool cannot answer with an action's `{Self}`",
    note = "the action must give a `Result` of something `Serialize`, `()`, a `String`, or `Json<T>`"
)]
pub trait ActionOutput: Send + Sync + 'static {
    /// Makes the answer.
    fn answer(&self) -> ToolResult;
}

impl<T, E> ActionOutput for Result<T, E>
where
    T: Serialize + Send + Sync + 'static,
    E: Display + Send + Sync + 'static,
{
    fn answer(&self) -> ToolResult {
        answer_for(self)
    }
}

impl ActionOutput for () {
    fn answer(&self) -> ToolResult {
        answer_with(self)
    }
}

impl ActionOutput for String {
    fn answer(&self) -> ToolResult {
        answer_with(self)
    }
}

impl<T: Serialize + Send + Sync + 'static> ActionOutput for Json<T> {
    fn answer(&self) -> ToolResult {
        answer_with(&self.0)
    }
}

pub(crate) fn answer_for<T, E>(result: &Result<T, E>) -> ToolResult
where
    T: Serialize + 'static,
    E: Display + 'static,
{
    match result {
        Ok(value) => answer_with(value),
        Err(error) => Err(ToolError::translated(error).unwrap_or_else(|| error.into())),
    }
}

/// The answer that a handler would give with the same value.
fn answer_with<T: Serialize + 'static>(value: &T) -> ToolResult {
    if TypeId::of::<T>() == TypeId::of::<()>() {
        return ().into_tool_result();
    }
    let output = Json(value).into_tool_result()?;
    let output = if is_result::<T>() {
        output.inside_ok()
    } else {
        output
    };
    Ok(output.unquoted())
}
