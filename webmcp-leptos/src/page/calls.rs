//! A call's life on the page: its task, its scope, and its one answer.

use std::{cell::Cell, future::poll_fn, pin::pin, rc::Rc, sync::Arc, time::Duration};

use futures::channel::oneshot;
use reactive_graph::graph::untrack;
use serde_json::Value;
use web_sys::{AbortController, AbortSignal};

use super::{Mounted, Stack, panic, runtime};
use crate::{
    call::{Call, CancelOnDrop, FinishedCall},
    dom::Listener,
    host::{HostCall, HostKind},
    tool::{AnyTool, Caller, ErrorCode, ToolContext, ToolError, ToolResult},
};

thread_local! {
    pub(crate) static OBSERVERS: Stack<dyn Fn(&FinishedCall)> = const { Stack::new() };
}

type Answer = Box<dyn FnOnce(ToolResult)>;

pub(super) struct OpenCall {
    mounted: Arc<Mounted>,
    name: String,
    pub(super) context: ToolContext,
    writes: bool,
    started: Duration,
    answer: Cell<Option<Answer>>,
}

impl OpenCall {
    /// Answers once the page shows what the call did.
    pub(super) async fn finish(&self, result: ToolResult) {
        let Some(answer) = self.answer.take() else {
            return;
        };
        self.mounted.call_finished(&self.context, result.clone());
        for observer in OBSERVERS.with(Stack::entries) {
            let (tool, context, result) = (self.name.clone(), self.context.clone(), result.clone());
            let finished = FinishedCall {
                tool,
                context,
                result,
                duration: runtime::now().saturating_sub(self.started),
            };
            // In a task of its own, so that an observer's panic cannot cost the answer.
            runtime::spawn(Box::pin(async move { observer(&finished) }));
        }
        if self.writes && !self.context.answers_at_once() {
            super::settle().await;
        }
        answer(result);
    }
}

fn start(
    mounted: Arc<Mounted>,
    tool: Rc<AnyTool>,
    mut call: Call,
    signal: Option<AbortSignal>,
    answer: Answer,
) {
    if tool.options.one_call_at_a_time && untrack(|| mounted.running()) > 0 {
        call.refusal = Some(ToolError::new(
            ErrorCode::Busy,
            "An earlier call is still open. Try again when it has answered.",
        ));
    }
    let open = Rc::new(OpenCall {
        name: mounted.name(),
        mounted,
        context: call.context.clone(),
        writes: !tool.options.annotations.read_only,
        started: runtime::now(),
        answer: Cell::new(Some(answer)),
    });
    open.mounted.call_opened(call.context.clone());
    runtime::spawn(Box::pin(async move {
        let cancel_if_aborted = || {
            if signal.as_ref().is_some_and(AbortSignal::aborted) {
                open.context.cancel();
            }
        };
        cancel_if_aborted();
        let result = {
            let mut running = pin!(runtime::scoped(
                open.mounted.owner.as_ref(),
                call.run(&*tool)
            ));
            let mut on_abort = None;
            poll_fn(|cx| {
                let poll = panic::answering(&open, || running.as_mut().poll(cx));
                // Most calls end at once, and listening would be a good part of their cost.
                if let Some(signal) = signal
                    .as_ref()
                    .filter(|_| poll.is_pending() && on_abort.is_none())
                {
                    let context = open.context.clone();
                    on_abort = Some(Listener::new(signal, "abort", move |_| context.cancel()));
                    cancel_if_aborted();
                }
                poll
            })
            .await
        };
        open.finish(result).await;
    }));
}

pub(super) fn call_from_host(mut from_host: HostCall) {
    let mounted = super::page()
        .registry
        .borrow()
        .holder(&from_host.name)
        .cloned();
    let Some((tool, mounted)) = mounted.and_then(|mounted| Some((mounted.tool()?, mounted))) else {
        return from_host.answer(&Err(ToolError::unavailable()));
    };
    let call = Call::receive(from_host.input(tool.options.limits), Caller::Agent);
    let signal = from_host.signal.take();
    // Chromium delivers the result of a tool that was withdrawn during its call. A host written in script
    // may report an error instead, for work that was done.
    let pinned = (from_host.kind == HostKind::Script).then(|| from_host.name.clone());
    if let Some(name) = &pinned {
        super::edit(|registry| registry.pin(name, true));
    }
    let answer = move |result| {
        from_host.answer(&result);
        if let Some(name) = pinned {
            super::edit(|registry| registry.pin(&name, false));
        }
    };
    start(mounted, tool, call, signal, Box::new(answer));
}

/// Calls a tool without the host. Dropping the future cancels the call.
pub(crate) async fn call_from_page(mounted: Option<Arc<Mounted>>, input: Value) -> ToolResult {
    let mounted = mounted
        .filter(|_| runtime::is_page())
        .ok_or_else(ToolError::unavailable)?;
    if mounted.tool().is_none() {
        // It may have been declared a moment ago, with its effect still to run.
        runtime::next_task().await;
    }
    let (sender, receiver) = oneshot::channel();
    let mut guard = {
        let tool = mounted.tool().ok_or_else(ToolError::unavailable)?;
        let call = Call::receive(tool.options.limits.take(input), Caller::Page);
        let guard = CancelOnDrop(Some(call.context.clone()));
        start(
            mounted,
            tool,
            call,
            None,
            Box::new(|result| _ = sender.send(result)),
        );
        guard
    };
    let result = receiver.await;
    guard.0 = None;
    result.unwrap_or_else(|_| Err(ToolError::unavailable()))
}

impl ToolContext {
    /// A signal for `fetch` and its kin, or `None` outside a browser.
    ///
    /// It aborts when the caller cancels, and when the call is dropped because its tool left the
    /// page. It does not abort for a writing call that runs on after its tool has left.
    pub fn abort_signal(&self) -> Option<AbortSignal> {
        let controller = runtime::IN_BROWSER.then(AbortController::new)?.ok()?;
        let signal = controller.signal();
        self.on_abort(Box::new(move || controller.abort()));
        Some(signal)
    }
}
