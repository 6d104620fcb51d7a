//! A call's life on the page: around the pipeline, and up to its one answer.

use std::{mem::DropGuard, pin::pin, sync::Arc, task::Poll};

use futures::channel::oneshot;
use send_wrapper::SendWrapper;
use serde_json::Value;
use web_sys::AbortSignal;

use super::{
    Mounted,
    boundaries::Boundaries,
    has_router,
    mounted::Claimed,
    open_calls::{self, Entry, MIDDLEWARE, OBSERVERS},
    rest,
    unload::UnloadWatch,
};
use crate::{
    call::{Call, Callable, FinishedCall},
    platform::{
        Listener, in_scope, location, microtasks, next_frame, now, poll_once, spawn, unless, within,
    },
    registry::ToolStatus,
    tool::{Caller, ErrorCode, Phase, Step, ToolContext, ToolError, ToolResult},
};

/// Whether the tool may be the last page's: its route is being left, or its boundary is loading.
/// It subscribes.
pub(super) fn is_unsteady(tool: &Mounted) -> bool {
    if tool.is_released() {
        return false;
    }
    let owner = tool.owner.as_ref().and_then(|owner| owner.upgrade());
    let is_leaving = tool.route.as_ref().is_some_and(|route| !route.is_current());
    is_leaving || Boundaries::around(owner).are_loading()
}

pub(super) async fn wait_while(
    is_unsteady: impl Fn() -> bool + Clone + 'static,
) -> Result<(), ToolError> {
    let steady = within(rest::TIME_LIMIT, rest::settle_until_not(is_unsteady)).await;
    steady.ok_or_else(|| ToolError::new(ErrorCode::Busy, "The page is still loading."))
}

/// Calls a tool without the host. Dropping the future cancels the call.
pub(crate) async fn call_from_page(tool: Arc<Mounted>, input: Value) -> ToolResult {
    if tool.claimed().is_none() && tool.status() != ToolStatus::Disabled {
        // It was declared a moment ago, or the engine has just arrived: its effect is still to run.
        rest::settle().await;
    }
    let claimed = tool.claimed().ok_or_else(ToolError::unavailable)?;
    let call = Call::receive(claimed.tool.options.limits.take(input), Caller::Page);
    let unanswered = DropGuard::new(call.context.clone(), |context| context.cancel());
    let result = run(tool, call, None).await;
    DropGuard::dismiss(unanswered);
    result
}

/// Resolves once the page shows what the call did, or at once if the page is about to unload.
pub(super) async fn run(tool: Arc<Mounted>, call: Call, signal: Option<AbortSignal>) -> ToolResult {
    let claimed = tool.claimed().ok_or_else(ToolError::unavailable)?;
    let (context, _watch) = (call.context.clone(), UnloadWatch::new(&call.context));
    let (sender, result) = oneshot::channel();
    // In a task of its own, a call that writes runs to its end even if nobody waits for it.
    spawn(Box::pin(async move {
        _ = sender.send(run_to_end(tool, claimed, call, signal).await);
    }));
    let out_of_time = async {
        context.unloading().await;
        // The handler may be the one that is leaving, and be about to return.
        microtasks(32).await;
    };
    match unless(out_of_time, result).await {
        Ok(Ok(result)) => result,
        _ => {
            let cause = "Another page began to load while the tool ran";
            Err(ToolError::outcome_unknown(ErrorCode::Failed, cause))
        }
    }
}

async fn run_to_end(
    tool: Arc<Mounted>,
    claimed: Claimed,
    mut call: Call,
    signal: Option<AbortSignal>,
) -> ToolResult {
    let (context, started) = (call.context.clone(), now());
    let (descriptor, callable) = (claimed.descriptor.clone(), callable(&tool, claimed));
    let writes_from = (!descriptor.annotations.read_only).then(location);
    if callable.options.one_call_at_a_time && tool.running() > 0 {
        let message = "An earlier call is still open. Try again when it has answered.";
        call.refusal = Some(ToolError::new(ErrorCode::Busy, message));
    }
    let entry = Entry {
        tool: descriptor.clone(),
        context: context.clone(),
    };
    open_calls::open(&tool, entry);

    let middleware = MIDDLEWARE.with(|stack| stack.entries());
    let middleware: Vec<_> = middleware.iter().map(|layer| Arc::clone(layer)).collect();
    let running = call.run(Arc::new(callable), &middleware);
    let (result, took_time) = cancel_on_abort(signal, &context, running).await;

    let finished = FinishedCall {
        tool: descriptor.name.clone(),
        context: context.clone(),
        result,
        duration: now().saturating_sub(started),
    };
    open_calls::close(&tool, &finished);
    tell_observers(&finished);
    if let Some(from) = writes_from {
        let may_redirect = took_time && in_scope(tool.owner.as_ref(), has_router);
        _ = unless(context.unloading(), show_effects(&from, may_redirect)).await;
    }
    finished.result
}

fn callable(tool: &Arc<Mounted>, claimed: Claimed) -> Callable {
    let (definition, mounted) = (claimed.tool, tool.clone());
    let mut steps = definition.steps.clone();
    steps.add(Step::gate(Phase::Turn, move |_, _| {
        let mounted = mounted.clone();
        let is_unsteady = move || is_unsteady(&mounted);
        Ok(is_unsteady().then(|| Box::pin(SendWrapper::new(wait_while(is_unsteady))) as _))
    }));
    Callable {
        descriptor: claimed.descriptor,
        options: definition.options.clone(),
        owner: tool.owner.clone(),
        steps,
        run: definition.run.clone(),
        schema: Box::new(move || definition.schema_for_call()),
    }
}

/// The result of `running`, and whether it had to be waited for.
async fn cancel_on_abort(
    signal: Option<AbortSignal>,
    context: &ToolContext,
    running: impl Future<Output = ToolResult>,
) -> (ToolResult, bool) {
    let cancel_if_aborted = || {
        if signal.as_ref().is_some_and(AbortSignal::aborted) {
            context.cancel();
        }
    };
    cancel_if_aborted();
    let mut running = pin!(running);
    // Most calls end at once, and listening would be a good part of their cost.
    if let Poll::Ready(result) = poll_once(running.as_mut()).await {
        return (result, false);
    }
    let for_listener = context.clone();
    let cancel = move |_| for_listener.cancel();
    let _listener = signal
        .as_ref()
        .map(|signal| Listener::new(signal, "abort", cancel));
    cancel_if_aborted();
    (running.await, true)
}

fn tell_observers(call: &FinishedCall) {
    for observer in OBSERVERS.with(|stack| stack.entries()) {
        let call = call.clone();
        // In a task of its own, so that an observer's panic cannot cost the answer.
        spawn(Box::pin(async move { observer(&call) }));
    }
}

/// Waits for effects, and for the new page if the call has left the one at `from`.
async fn show_effects(from: &str, may_redirect: bool) {
    if may_redirect && location() == from {
        // Leptos follows a server function's redirect at the next frame.
        next_frame().await;
    }
    rest::settle().await;
    if rest::is_loading() && location() != from {
        rest::come_to_rest().await;
    }
}
