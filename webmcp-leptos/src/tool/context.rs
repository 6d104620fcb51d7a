use std::{
    any::Any,
    fmt,
    sync::{
        Arc, Mutex, MutexGuard, OnceLock, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use futures::channel::oneshot;
use reactive_graph::{
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use serde_json::Value;
use web_sys::{AbortController, AbortSignal};

use super::{ErrorCode, ToolError};
use crate::{platform::IN_BROWSER, schema::Input};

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

/// How far an open call has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CallStage {
    /// It has not started: middleware has it, or it waits for its turn.
    #[default]
    Waiting,
    /// The user is being asked.
    Confirming,
    /// The handler has started.
    Running,
}

impl CallStage {
    /// The stage in one lower-case word.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Waiting => "waiting",
            Self::Confirming => "confirming",
            Self::Running => "running",
        }
    }
}

/// The call in progress. A handler gets it as its last argument.
#[derive(Clone)]
pub struct ToolContext(Arc<Inner>);

struct Inner {
    id: u64,
    input: Input,
    caller: Caller,
    /// A request's `http::Extensions`, erased so that a page links none of their code.
    extensions: OnceLock<Box<dyn Any + Send + Sync>>,
    state: Mutex<State>,
    /// Notified when the stage or the progress changes.
    advanced: ArcTrigger,
}

#[derive(Default)]
struct State {
    cancelled: bool,
    unmounted: bool,
    /// The page has begun to unload. This is where it goes, or empty if that is not known.
    unloading: Option<String>,
    /// The handler waits for a navigation, which may well unmount its tool.
    navigates: bool,
    aborted: bool,
    stage: CallStage,
    progress: Option<String>,
    /// The question that the user said yes to.
    approved: Option<String>,
    repaired_input: Option<Input>,
    /// Dropped at each change that a task may be waiting for.
    waiting: Vec<oneshot::Sender<()>>,
    on_abort: Vec<Box<dyn FnOnce() + Send>>,
}

impl ToolContext {
    /// A number that no other call of this page or server process has.
    pub fn id(&self) -> u64 {
        self.0.id
    }

    /// The input as it was sent, before any repair.
    pub fn raw_input(&self) -> &Value {
        self.0.input.value()
    }

    /// Who made the call.
    pub fn caller(&self) -> Caller {
        self.0.caller
    }

    /// Over HTTP, the request's extension of type `T`, or the router's state. On a page, `None`.
    pub fn extension<T: Send + Sync + 'static>(&self) -> Option<&T> {
        let extensions = self.0.extensions.get()?;
        extensions.downcast_ref::<http::Extensions>()?.get()
    }

    /// Says what the handler is doing now, for [`use_open_calls`](crate::use_open_calls).
    pub fn set_progress(&self, text: impl Into<String>) {
        self.state().progress = Some(text.into());
        self.0.advanced.notify();
    }

    /// Whether the caller has given up.
    pub fn is_cancelled(&self) -> bool {
        self.state().cancelled
    }

    /// Whether the tool has left the page. Its component's signals may then be disposed.
    pub fn is_unmounted(&self) -> bool {
        self.state().unmounted
    }

    /// Resolves when the call is cancelled, its tool is unmounted or the page begins to unload,
    /// with an error that says which.
    pub async fn stopped(&self) -> ToolError {
        self.once(|| self.stop_reason()).await
    }

    /// A signal for `fetch` and its kin, or `None` outside a browser.
    ///
    /// It aborts when the caller cancels, and when the call is dropped because its tool left the
    /// page. It does not abort for a writing call that runs on after its tool has left.
    pub fn abort_signal(&self) -> Option<AbortSignal> {
        let controller = IN_BROWSER.then(AbortController::new)?.ok()?;
        let signal = controller.signal();
        if self.state().aborted {
            controller.abort();
        } else {
            let abort = Box::new(move || controller.abort());
            self.state().on_abort.push(abort);
        }
        Some(signal)
    }
}

/// What the library itself reads and sets.
impl ToolContext {
    pub(crate) fn new(input: Input, caller: Caller) -> Self {
        static CALLS: AtomicU64 = AtomicU64::new(1);
        Self(Arc::new(Inner {
            id: CALLS.fetch_add(1, Relaxed),
            input,
            caller,
            extensions: OnceLock::new(),
            state: Mutex::default(),
            advanced: ArcTrigger::new(),
        }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        change(&mut state);
        let waiting = std::mem::take(&mut state.waiting);
        drop(state);
        drop(waiting);
    }

    /// Resolves once `read`, which looks at this call, gives a value.
    pub(crate) async fn once<T>(&self, read: impl Fn() -> Option<T>) -> T {
        loop {
            // Before the look, as another thread may change the call right after it.
            let changed = self.next_change();
            if let Some(value) = read() {
                return value;
            }
            _ = changed.await;
        }
    }

    fn next_change(&self) -> oneshot::Receiver<()> {
        let (sender, receiver) = oneshot::channel();
        let mut state = self.state();
        state.waiting.retain(|other| !other.is_canceled());
        state.waiting.push(sender);
        receiver
    }

    pub(crate) fn sent(&self) -> &Input {
        &self.0.input
    }

    #[allow(dead_code, reason = "only a server has extensions")]
    pub(crate) fn set_extensions(&self, extensions: http::Extensions) {
        _ = self.0.extensions.set(Box::new(extensions));
    }

    pub(crate) fn stop_reason(&self) -> Option<ToolError> {
        let state = self.state();
        let (code, message) = if state.cancelled {
            (ErrorCode::Cancelled, "The call was cancelled.")
        } else if state.unmounted {
            let message = "The tool left the page during the call. List the tools again.";
            (ErrorCode::Unmounted, message)
        } else if state.unloading.is_some() {
            let message = "Another page began to load during the call. List the tools again.";
            (ErrorCode::Unmounted, message)
        } else {
            return None;
        };
        Some(ToolError::new(code, message))
    }

    pub(crate) fn cancel(&self) {
        self.change(|state| state.cancelled = true);
        self.abort();
    }

    pub(crate) fn unmount(&self) {
        self.change(|state| state.unmounted = true);
    }

    pub(crate) fn unload(&self, destination: String) {
        self.change(|state| state.unloading = Some(destination));
    }

    /// Resolves when the page begins to unload, with where it goes if that is known.
    pub(crate) async fn unloading(&self) -> Option<String> {
        let destination = self.once(|| self.state().unloading.clone()).await;
        Some(destination).filter(|known| !known.is_empty())
    }

    #[allow(dead_code, reason = "only optional features navigate")]
    pub(crate) fn expect_navigation(&self) {
        self.state().navigates = true;
    }

    pub(crate) fn expects_navigation(&self) -> bool {
        self.state().navigates
    }

    /// Says that nobody will use what the handler is still working on.
    pub(crate) fn abort(&self) {
        let mut listeners = Vec::new();
        self.change(|state| {
            state.aborted = true;
            listeners = std::mem::take(&mut state.on_abort);
        });
        listeners.into_iter().for_each(|listener| listener());
    }

    /// Returns the stage before.
    pub(crate) fn enter(&self, stage: CallStage) -> CallStage {
        let before = std::mem::replace(&mut self.state().stage, stage);
        self.0.advanced.notify();
        before
    }

    /// It subscribes to both.
    pub(crate) fn stage_and_progress(&self) -> (CallStage, Option<String>) {
        self.0.advanced.track();
        let state = self.state();
        (state.stage, state.progress.clone())
    }

    pub(crate) fn approve(&self, question: String) {
        self.state().approved = Some(question);
    }

    pub(crate) fn has_approval(&self, question: &str) -> bool {
        self.state().approved.as_deref() == Some(question)
    }

    pub(crate) fn repaired_input(&self) -> Option<Input> {
        self.state().repaired_input.clone()
    }

    pub(crate) fn set_repaired_input(&self, input: Option<Input>) {
        self.state().repaired_input = input;
    }
}

impl fmt::Debug for ToolContext {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolContext")
            .field("id", &self.0.id)
            .field("caller", &self.0.caller)
            .finish_non_exhaustive()
    }
}
