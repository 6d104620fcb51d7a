//! One call, whoever makes it: repair, validate, confirm, run, answer.

mod record;

use std::{future::poll_fn, pin::pin, sync::Arc, task::Poll};

use futures::future::{BoxFuture, LocalBoxFuture};

pub use self::record::FinishedCall;
use crate::{
    schema::{Input, Schema},
    tool::{AnyTool, Ask, Caller, ErrorCode, Options, Stance, ToolContext, ToolError, ToolResult},
};

/// A call that has been received.
pub(crate) struct Call {
    pub(crate) context: ToolContext,
    /// The answer, if it is known before the tool is consulted.
    pub(crate) refusal: Option<ToolError>,
}

/// Cancels a call when its caller goes away. Empty it once the call is answered.
pub(crate) struct CancelOnDrop(pub(crate) Option<ToolContext>);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.iter().for_each(ToolContext::cancel);
    }
}

/// A tool's question to the user, before it is put.
pub(crate) struct Gate {
    message: String,
    ask: Ask,
}

/// What the pipeline needs of a tool. Its future is `Send` if the tool is `Sync` and `Run` is `Send`.
pub(crate) trait Callable {
    type Run: Future<Output = ToolResult>;

    fn options(&self) -> &Options;

    /// The schema as it stands now, or why the tool takes no calls.
    fn schema(&self) -> Result<Arc<Schema>, ToolError>;

    /// Applies the tool's own checks, and gives its question for this input, if it has one.
    fn gate(&self, input: &Input) -> Result<Option<Gate>, ToolError>;

    /// What the call must wait for, if the tool cannot start now.
    fn delay(&self, _context: &ToolContext) -> Option<BoxFuture<'static, Result<(), ToolError>>> {
        None
    }

    fn start(&self, input: &Input, context: ToolContext) -> Result<Self::Run, ToolError>;
}

impl Call {
    /// `read` is the input, within its tool's limits, or why it is refused.
    pub(crate) fn receive(read: Result<Input, String>, caller: Caller) -> Self {
        let (input, refusal) = match read {
            Ok(input) => (input.or_empty_object(), None),
            Err(reason) => (Input::default(), Some(ToolError::invalid_input(reason))),
        };
        Self {
            context: ToolContext::new(input, caller),
            refusal,
        }
    }

    pub(crate) async fn run<T: Callable>(self, tool: &T) -> ToolResult {
        if let Some(refusal) = self.refusal {
            return Err(refusal);
        }
        let running = approve_and_start(tool, &self.context).await?;
        let mut running = pin!(running);
        let mut polled = false;
        poll_fn(|cx| {
            // A sync handler has its answer already, even if it unmounted its own tool.
            if std::mem::replace(&mut polled, true)
                && let Some(error) = interruption(tool.options(), &self.context)
            {
                self.context.abort();
                return Poll::Ready(Err(error));
            }
            self.context.wake_on_stop(cx.waker());
            running.as_mut().poll(cx)
        })
        .await
    }
}

/// Everything is checked again after an approval, as the page may have changed while the user read.
async fn approve_and_start<T: Callable>(
    tool: &T,
    context: &ToolContext,
) -> Result<T::Run, ToolError> {
    let mut approved = None;
    loop {
        if let Some(error) = context.stop_reason() {
            return Err(did_not_run(error));
        }
        if let Some(delay) = tool.delay(context) {
            delay.await.map_err(did_not_run)?;
            continue;
        }
        let repaired = tool
            .schema()?
            .admit(context.sent(), tool.options().limits)
            .map_err(ToolError::invalid_input)?;
        let input = repaired.as_ref().unwrap_or(context.sent());
        match tool.gate(input)? {
            Some(Gate { message, ask }) if approved.as_ref() != Some(&message) => {
                ask(message.clone(), context.clone())
                    .await
                    .map_err(did_not_run)?;
                approved = Some(message);
            }
            _ => {
                let running = tool.start(input, context.clone());
                context.set_repaired_input(repaired);
                return running;
            }
        }
    }
}

pub(crate) fn did_not_run(error: ToolError) -> ToolError {
    ToolError::new(
        error.code(),
        format!("{} The tool did not run.", error.message()),
    )
}

/// Why a running handler is dropped, if it is. One that writes goes on, as a click's would.
fn interruption(options: &Options, context: &ToolContext) -> Option<ToolError> {
    let reason = context.stop_reason()?;
    let lost_tool = context.is_unmounted() && !context.outlives_tool();
    if options.annotations.read_only {
        return (lost_tool || context.is_cancelled()).then_some(reason);
    }
    (lost_tool && options.stop_on_unmount).then(|| {
        ToolError::new(
            ErrorCode::Unmounted,
            "The tool left the page while it ran, so its outcome is unknown. Check before you try again.",
        )
    })
}

impl Callable for AnyTool {
    type Run = LocalBoxFuture<'static, ToolResult>;

    fn options(&self) -> &Options {
        &self.options
    }

    fn schema(&self) -> Result<Arc<Schema>, ToolError> {
        match self.describe() {
            (_, Stance::Broken(reason)) => Err(ToolError::failed(format!(
                "This tool cannot be used: {reason}."
            ))),
            (descriptor, stance) => descriptor
                .schema
                .filter(|_| stance == Stance::Active)
                .ok_or_else(ToolError::unavailable),
        }
    }

    fn gate(&self, input: &Input) -> Result<Option<Gate>, ToolError> {
        self.checks.iter().try_for_each(|check| check(input))?;
        let Some(confirm) = &self.confirm else {
            return Ok(None);
        };
        Ok((confirm.message)(input)?.map(|message| Gate {
            message,
            ask: confirm.ask,
        }))
    }

    fn delay(&self, context: &ToolContext) -> Option<BoxFuture<'static, Result<(), ToolError>>> {
        self.delay.as_ref()?(context)
    }

    fn start(&self, input: &Input, context: ToolContext) -> Result<Self::Run, ToolError> {
        (self.run)(input, context)
    }
}
