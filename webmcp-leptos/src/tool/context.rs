use std::{
    future::poll_fn,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    task::{Poll, Waker},
};

use serde_json::Value;

use super::{ErrorCode, ToolError};
use crate::schema::Input;

/// Who made a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Caller {
    /// An agent, through the browser's WebMCP host.
    Agent,
    /// The page's own code, through a handle. The devtools panel is such code.
    Page,
    /// A client of the HTTP router.
    Http,
}

/// The call in progress. A handler gets it as its second argument.
#[derive(Clone)]
pub struct ToolContext(Arc<Inner>);

struct Inner {
    input: Input,
    caller: Caller,
    state: Mutex<State>,
    #[cfg(feature = "axum")]
    extensions: std::sync::OnceLock<axum::http::Extensions>,
}

#[derive(Default)]
struct State {
    cancelled: bool,
    unmounted: bool,
    /// The call expects to be unmounted, and answers all the same.
    outlives_tool: bool,
    /// The page is about to unload, so the answer cannot wait for it.
    answers_at_once: bool,
    aborted: bool,
    repaired_input: Option<Input>,
    waiting: Vec<Waker>,
    on_abort: Vec<Box<dyn FnOnce() + Send>>,
}

impl ToolContext {
    pub(crate) fn new(input: Input, caller: Caller) -> Self {
        Self(Arc::new(Inner {
            input,
            caller,
            state: Mutex::default(),
            #[cfg(feature = "axum")]
            extensions: Default::default(),
        }))
    }

    /// The input as it was sent, before any repair.
    pub fn raw_input(&self) -> &Value {
        self.0.input.value()
    }

    pub(crate) fn sent(&self) -> &Input {
        &self.0.input
    }

    /// Who made the call.
    pub fn caller(&self) -> Caller {
        self.0.caller
    }

    /// Over HTTP, the request's extension of type `T`, or the router's state. On a page, `None`.
    pub fn extension<T: Send + Sync + 'static>(&self) -> Option<&T> {
        #[cfg(feature = "axum")]
        return self.0.extensions.get()?.get();
        #[cfg(not(feature = "axum"))]
        None
    }

    #[cfg(feature = "axum")]
    pub(crate) fn set_extensions(&self, extensions: axum::http::Extensions) {
        _ = self.0.extensions.set(extensions);
    }

    /// Whether the caller has given up.
    pub fn is_cancelled(&self) -> bool {
        self.state().cancelled
    }

    /// Whether the tool has left the page. Its component's signals may then be disposed.
    pub fn is_unmounted(&self) -> bool {
        self.state().unmounted
    }

    /// Resolves when the call is cancelled or its tool is unmounted, with an error that says which.
    pub async fn stopped(&self) -> ToolError {
        poll_fn(|cx| {
            self.wake_on_stop(cx.waker());
            self.stop_reason().map_or(Poll::Pending, Poll::Ready)
        })
        .await
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn stop_reason(&self) -> Option<ToolError> {
        let state = self.state();
        if state.cancelled {
            return Some(ToolError::new(
                ErrorCode::Cancelled,
                "The call was cancelled.",
            ));
        }
        state.unmounted.then(|| {
            ToolError::new(
                ErrorCode::Unmounted,
                "The tool left the page during the call. List the tools again.",
            )
        })
    }

    pub(crate) fn wake_on_stop(&self, waker: &Waker) {
        let mut state = self.state();
        if !state.waiting.iter().any(|known| known.will_wake(waker)) {
            state.waiting.push(waker.clone());
        }
    }

    fn stop(&self, mark: fn(&mut State)) {
        let waiting = {
            let mut state = self.state();
            mark(&mut state);
            std::mem::take(&mut state.waiting)
        };
        waiting.into_iter().for_each(Waker::wake);
    }

    pub(crate) fn cancel(&self) {
        self.stop(|state| state.cancelled = true);
        self.abort();
    }

    pub(crate) fn unmount(&self) {
        self.stop(|state| state.unmounted = true);
    }

    pub(crate) fn outlive_tool(&self) {
        self.state().outlives_tool = true;
    }

    pub(crate) fn outlives_tool(&self) -> bool {
        self.state().outlives_tool
    }

    pub(crate) fn answer_at_once(&self) {
        self.state().answers_at_once = true;
    }

    pub(crate) fn answers_at_once(&self) -> bool {
        self.state().answers_at_once
    }

    /// Says that nobody will use what the handler is still working on.
    pub(crate) fn abort(&self) {
        let listeners = {
            let mut state = self.state();
            state.aborted = true;
            std::mem::take(&mut state.on_abort)
        };
        listeners.into_iter().for_each(|listener| listener());
    }

    pub(crate) fn on_abort(&self, listener: Box<dyn FnOnce() + Send>) {
        if self.state().aborted {
            return listener();
        }
        self.state().on_abort.push(listener);
    }

    pub(crate) fn repaired_input(&self) -> Option<Value> {
        self.state()
            .repaired_input
            .as_ref()
            .map(|input| input.value().clone())
    }

    pub(crate) fn set_repaired_input(&self, input: Option<Input>) {
        self.state().repaired_input = input;
    }
}
