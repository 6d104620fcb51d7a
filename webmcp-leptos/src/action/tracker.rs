//! Tells which of an action's results belongs to our dispatch.
//!
//! An action sets its `input` at each dispatch, and clears it when none is left in flight. Watching
//! that without delay counts the dispatches, and catches the value before the app can clear it.

use std::{
    cell::{Cell, OnceCell},
    rc::{Rc, Weak},
    time::Duration,
};

use futures::{channel::oneshot, future::BoxFuture};
use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::ActionOutput;
use crate::{
    page::{runtime, wait},
    tool::{ErrorCode, ToolContext, ToolError, ToolResult},
};

/// How long a call waits for its turn.
const QUEUE_LIMIT: Duration = Duration::from_secs(30);

/// How long a call waits for a result that is the page's to give. A task that panicked gives none.
pub(crate) const RESULT_LIMIT: Duration = Duration::from_secs(120);

pub(crate) fn no_result() -> ToolError {
    ToolError::failed(
        "The page gave no result in time, so the outcome is unknown. Check before you try again.",
    )
}

pub(crate) struct Tracker {
    signals: Box<dyn Fn() -> Signals>,
    /// Started by the first call, so never on a server.
    watch: OnceCell<Rc<Watch>>,
}

/// An action's signals, with its types erased.
struct Signals {
    in_flight: Box<dyn Fn() -> bool>,
    version: RwSignal<usize>,
    value: Box<dyn Fn() -> Option<ToolResult>>,
}

struct Watch {
    signals: Signals,
    /// Since the action was last idle.
    dispatches: Cell<usize>,
    /// The call that waits for the result, and the version before its dispatch.
    follower: Cell<Option<(oneshot::Sender<ToolResult>, usize)>>,
    effect: OnceCell<ImmediateEffect>,
    owner: Owner,
}

impl Tracker {
    pub(crate) fn new<I: Send + Sync + 'static, O: ActionOutput>(action: Action<I, O>) -> Self {
        let signals = move || {
            let (input, value) = (action.input(), action.value());
            Signals {
                in_flight: Box::new(move || input.try_with(Option::is_some) == Some(true)),
                version: action.version(),
                value: Box::new(move || {
                    value.try_with_untracked(|value| value.as_ref().map(O::answer))?
                }),
            }
        };
        Self {
            signals: Box::new(signals),
            watch: OnceCell::new(),
        }
    }

    fn watch(&self) -> &Watch {
        self.watch.get_or_init(|| {
            // Under the root, because a call that writes outlives its component.
            let root = std::iter::successors(Owner::current(), Owner::parent).last();
            let owner = root.map_or_else(Owner::new, |root| root.child());
            let signals = owner.with(&self.signals);
            let watch = Rc::new(Watch {
                signals,
                dispatches: Cell::new(0),
                follower: Cell::new(None),
                effect: OnceCell::new(),
                owner,
            });
            let weak = SendWrapper::new(Rc::downgrade(&watch));
            let effect = move || Weak::upgrade(&weak).map_or((), |watch| watch.input_changed());
            _ = watch
                .effect
                .set(watch.owner.with(|| ImmediateEffect::new_isomorphic(effect)));
            watch
        })
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.watch().dispatches.get() == 0
    }

    /// If something is in flight, a wait until it has ended. Waiting calls go on in their order.
    pub(crate) fn delay(
        self: &Rc<Self>,
        context: &ToolContext,
    ) -> Option<BoxFuture<'static, Result<(), ToolError>>> {
        if self.is_idle() {
            return None;
        }
        let (tracker, context) = (self.clone(), context.clone());
        Some(Box::pin(SendWrapper::new(async move {
            let turn = wait::until(|| tracker.is_idle().then_some(()));
            let busy = || {
                ToolError::new(
                    ErrorCode::Busy,
                    "The page is still busy with an earlier request.",
                )
            };
            wait::unless(context.stopped(), wait::within(QUEUE_LIMIT, turn))
                .await?
                .ok_or_else(busy)
        })))
    }

    /// Runs `dispatch` at once. Resolves to its result, or to `None` if it left the action alone.
    pub(crate) fn follow(
        &self,
        dispatch: impl FnOnce(),
    ) -> impl Future<Output = Option<ToolResult>> {
        let watch = self.watch();
        let (sender, result) = oneshot::channel();
        let before = watch.version();
        watch.follower.set(Some((sender, before)));
        dispatch();
        // `<ActionForm>` reports fields that it cannot parse by setting the value itself.
        let immediate = (watch.dispatches.get() == 0 && watch.version() != before)
            .then(&watch.signals.value)
            .flatten();
        async move {
            if immediate.is_none() {
                // A handler may dispatch from a task of its own.
                runtime::next_task().await;
            }
            if watch.dispatches.get() == 0 {
                watch.follower.take();
            }
            wait::within(RESULT_LIMIT, result)
                .await
                .unwrap_or_else(|| Ok(Err(no_result())))
                .ok()
                .or(immediate)
        }
    }
}

impl Watch {
    fn version(&self) -> usize {
        self.signals.version.try_get_untracked().unwrap_or_default()
    }

    fn input_changed(&self) {
        if (self.signals.in_flight)() {
            return self.dispatches.set(self.dispatches.get() + 1);
        }
        let dispatches = self.dispatches.take();
        if let Some((follower, before)) = self.follower.take() {
            let ours = (dispatches == 1 && self.version() == before + 1)
                .then(&self.signals.value)
                .flatten();
            _ = follower.send(ours.unwrap_or_else(|| {
                Err(ToolError::failed(
                    "The request was sent, but another one overlapped it or it was aborted, so its result cannot be \
                     attributed. Check what happened before you try again.",
                ))
            }));
        }
        wait::changed();
    }
}
