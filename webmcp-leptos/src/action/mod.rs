//! Tools made from actions and server functions.

mod tracker;

use std::{any::TypeId, fmt::Display, rc::Rc, time::Duration};

use leptos::{prelude::*, server_fn::ServerFn};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

pub(crate) use self::tracker::{RESULT_LIMIT, Tracker, no_result};
use crate::{
    page::{self, wait},
    tool::{IntoToolResult, Json, Tool, ToolError, ToolInput, ToolResult},
};

/// How long an answer waits for a resource to load again.
const RELOAD_LIMIT: Duration = Duration::from_secs(10);

/// What an action may give: a `Result` of anything `Serialize`, `()`, a `String`, or `Json`.
#[diagnostic::on_unimplemented(
    message = "a tool cannot answer with an action's `{Self}`",
    note = "the action must give a `Result` of something `Serialize`, `()`, a `String`, or `Json<T>`"
)]
pub trait ActionOutput: Send + Sync + 'static {
    /// Makes the answer.
    fn answer(&self) -> ToolResult;
}

impl<T: Serialize + Send + Sync + 'static, E: Display + Send + Sync + 'static> ActionOutput
    for Result<T, E>
{
    fn answer(&self) -> ToolResult {
        answer_with(self.as_ref()?)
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
        answer_with(self)
    }
}

/// The answer that a handler would give with the same value.
fn answer_with<T: Serialize + 'static>(value: &T) -> ToolResult {
    if TypeId::of::<T>() == TypeId::of::<()>() {
        return ().into_tool_result();
    }
    let output = Json(value).into_tool_result()?;
    match output.as_str().starts_with('"').then(|| output.to_value()) {
        Some(Value::String(text)) => text.into_tool_result(),
        _ => Ok(output),
    }
}

impl<I: DeserializeOwned + 'static> Tool<I> {
    /// A tool that dispatches an `Action` or a `ServerAction`, so that pending states, optimistic
    /// views and refetches behave as they do for a click.
    ///
    /// An action has one value for all its dispatches, so a call waits until the action is idle. If
    /// something else dispatches it meanwhile, the agent is told that the result is unknown.
    #[track_caller]
    pub fn from_action<O: ActionOutput, N, D>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        action: impl Into<Action<I, O>>,
    ) -> Self
    where
        I: ToolInput + Send + Sync,
    {
        let action = action.into();
        let tracker = Rc::new(Tracker::new(action));
        let queue = tracker.clone();
        let mut tool = Self::new(name, description, async move |input: I| {
            let result = tracker.follow(|| _ = action.dispatch(input)).await;
            result.unwrap_or_else(|| Err(ToolError::failed("The action did not start.")))
        });
        tool.0.delay = Some(Box::new(move |context| queue.delay(context)));
        tool
    }

    /// A tool that calls a server function, named by its generated struct.
    ///
    /// The struct needs a schema: `#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]`.
    #[track_caller]
    pub fn from_server_fn<N, D>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
    ) -> Self
    where
        I: ToolInput + ServerFn<Output: Serialize + 'static, Error: Display>,
    {
        Self::new(name, description, async |input: I| {
            answer_with(&input.run_on_client().await?)
        })
    }

    /// Holds a successful answer until `resource` has loaded again, for at most ten seconds, so
    /// that the page shows the new data when the agent looks.
    pub fn wait_for(mut self, resource: impl IntoFuture + Clone + 'static) -> Self {
        let run = self.0.run;
        self.0.run = Box::new(move |input, context| {
            let (running, resource) = (run(input, context.clone())?, resource.clone());
            Ok(Box::pin(async move {
                let output = running.await?;
                // The resource starts loading in an effect. After an unmount it may be disposed.
                page::settle().await;
                _ = wait::unless(
                    context.stopped(),
                    wait::within(RELOAD_LIMIT, async { resource.await }),
                )
                .await;
                Ok(output)
            }))
        });
        self
    }
}
