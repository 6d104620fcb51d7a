//! The steps of a call, in order: validate, middleware, the tool's gates (wait for a turn, check,
//! confirm), the handler, and the tool's steps after it.

use std::{sync::Arc, task::Poll};

use futures::future::BoxFuture;
use reactive_graph::owner::WeakOwner;
use send_wrapper::SendWrapper;

use super::{Middleware, Next, ToolCall};
use crate::{
    platform::{guarded, poll_once, scoped, unless},
    schema::{Input, Schema},
    tool::{
        Action, CallStage, Caller, Descriptor, ErrorCode, OnUnmount, Options, Run, Steps,
        ToolContext, ToolError, ToolResult, Wait,
    },
};

/// A tool as the pipeline needs it, on a page or on a server.
pub(crate) struct Callable {
    pub(crate) descriptor: Arc<Descriptor>,
    pub(crate) options: Options,
    /// What its code runs under.
    pub(crate) owner: Option<WeakOwner>,
    /// The schema as it stands now, or why the tool takes no calls.
    pub(crate) schema: Box<dyn Fn() -> Result<Arc<Schema>, ToolError> + Send + Sync>,
    pub(crate) steps: Steps,
    pub(crate) run: Run,
}

/// A call that has been received.
pub(crate) struct Call {
    pub(crate) context: ToolContext,
    /// The answer, if it is known before the tool is consulted.
    pub(crate) refusal: Option<ToolError>,
}

impl Call {
    /// `read` is the input, within its tool's limits, or why it is refused.
    pub(crate) fn receive(read: Result<Input, String>, caller: Caller) -> Self {
        let (input, refusal) = match read {
            Ok(input) => (input.or_empty_object(), None),
            Err(reason) => (Input::default(), Some(ToolError::invalid_input(reason))),
        };
        let context = ToolContext::new(input, caller);
        Self { context, refusal }
    }

    /// The first of `middleware` is the outermost.
    pub(crate) async fn run(self, tool: Arc<Callable>, middleware: &[Middleware]) -> ToolResult {
        let Self { context, refusal } = self;
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        if middleware.is_empty() {
            return tool.run_steps(context, None).await;
        }
        let admitted = tool
            .contain(&context, async { tool.admit(&context, None) })
            .await?;
        let call = ToolCall {
            tool: tool.descriptor.clone(),
            input: admitted.input.clone(),
            context: context.clone(),
        };
        let mut rest: BoxFuture<_> = Box::pin(tool.clone().run_steps(context, Some(admitted)));
        for layer in middleware.iter().rev().cloned() {
            let (tool, call) = (tool.clone(), call.clone());
            rest = Box::pin(async move {
                let context = call.context.clone();
                tool.contain(&context, async { layer(call, Next(rest)).await })
                    .await
            });
        }
        rest.await
    }
}

/// Input that has been repaired and validated, and the schema that it passed.
struct Admitted {
    schema: Arc<Schema>,
    input: Input,
}

impl Callable {
    /// Runs the app's code under the tool's owner, and turns its crash into an answer.
    async fn contain<T>(
        &self,
        context: &ToolContext,
        work: impl Future<Output = Result<T, ToolError>>,
    ) -> Result<T, ToolError> {
        let outcome = scoped(self.owner.as_ref(), guarded(work)).await;
        outcome.unwrap_or_else(|| {
            // What crashed is never dropped, so this is what withdraws its question and requests.
            context.cancel();
            Err(ToolError::outcome_unknown(
                ErrorCode::Failed,
                "The tool crashed",
            ))
        })
    }

    async fn run_steps(
        self: Arc<Self>,
        context: ToolContext,
        admitted: Option<Admitted>,
    ) -> ToolResult {
        let steps = async {
            let input = self.pass_gates(&context, admitted).await?;
            context.enter(CallStage::Running);
            let running = (self.run)(&input, context.clone())?;
            let mut result = self.unless_interrupted(&context, running).await;
            for step in self.steps.iter() {
                let after = match step.action() {
                    Action::After(after) => SendWrapper::new(after(result, context.clone())),
                    Action::Gate(_) => continue,
                };
                result = after.await;
            }
            result
        };
        self.contain(&context, steps).await
    }

    /// Resolves once the input is valid and every gate is open, all at one moment. The page may
    /// change during any wait, so each wait starts the checks over.
    async fn pass_gates(
        &self,
        context: &ToolContext,
        mut earlier: Option<Admitted>,
    ) -> Result<Input, ToolError> {
        loop {
            let admitted = self.admit(context, earlier)?;
            let Some(wait) = self.first_wait(&admitted.input, context)? else {
                return Ok(admitted.input);
            };
            let waited = unless(context.stopped(), wait).await.flatten();
            waited.map_err(ToolError::did_not_run)?;
            earlier = Some(admitted);
        }
    }

    fn admit(
        &self,
        context: &ToolContext,
        earlier: Option<Admitted>,
    ) -> Result<Admitted, ToolError> {
        if let Some(reason) = context.stop_reason() {
            return Err(reason.did_not_run());
        }
        let schema = (self.schema)()?;
        if let Some(earlier) = earlier.filter(|earlier| Arc::ptr_eq(&earlier.schema, &schema)) {
            return Ok(earlier);
        }
        let repaired = schema.admit(context.sent(), self.options.limits);
        let repaired = repaired.map_err(ToolError::invalid_input)?;
        context.set_repaired_input(repaired.clone());
        let input = repaired.unwrap_or_else(|| context.sent().clone());
        Ok(Admitted { schema, input })
    }

    fn first_wait(&self, input: &Input, context: &ToolContext) -> Result<Option<Wait>, ToolError> {
        for step in self.steps.iter() {
            if let Action::Gate(gate) = step.action()
                && let Some(wait) = gate(input, context)?
            {
                return Ok(Some(wait));
            }
        }
        Ok(None)
    }

    /// An interrupted handler is not polled again, as its signals may have been disposed. A sync
    /// one has its answer already, even if it unmounted its own tool.
    async fn unless_interrupted(
        &self,
        context: &ToolContext,
        mut running: BoxFuture<'static, ToolResult>,
    ) -> ToolResult {
        if let Poll::Ready(result) = poll_once(&mut running).await {
            return result;
        }
        let interrupted = context.once(|| self.interruption(context));
        unless(interrupted, running)
            .await
            .inspect_err(|_| context.abort())?
    }

    /// Why a running handler is dropped, if it is. One that writes goes on, as a click's would.
    fn interruption(&self, context: &ToolContext) -> Option<ToolError> {
        let read_only = self.options.annotations.read_only;
        if read_only && context.is_cancelled() {
            return context.stop_reason();
        }
        let stops = match self.options.on_unmount {
            Some(choice) => choice == OnUnmount::Stop,
            None => read_only,
        };
        if !stops || !context.is_unmounted() || context.expects_navigation() {
            return None;
        }
        if read_only {
            return context.stop_reason();
        }
        let cause = "The tool left the page while it ran";
        Some(ToolError::outcome_unknown(ErrorCode::Unmounted, cause))
    }
}
