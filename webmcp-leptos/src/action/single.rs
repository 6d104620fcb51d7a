//! An `Action` has one value for all its dispatches.
//!
//! An action sets its `input` at each dispatch, and clears it when none is left in flight. Watching
//! that without delay counts the dispatches, and catches the value before the app can clear it.

use std::{
    cell::{Cell, OnceCell},
    rc::{Rc, Weak},
};

use futures::{channel::oneshot, future::LocalBoxFuture};
use leptos::prelude::*;
use send_wrapper::SendWrapper;

use super::{
    ActionOutput,
    tracker::{RESULT_LIMIT, Tracker, no_result, unattributable},
};
use crate::{
    platform::{unless, within},
    tool::ToolResult,
};

thread_local! {
    /// One for all, so that the calls of several tools on one action go on in their order.
    static BECAME_IDLE: ArcTrigger = ArcTrigger::new();
}

pub(super) struct SingleTracker {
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

impl SingleTracker {
    pub(super) fn new<I: Send + Sync + 'static, O: ActionOutput>(action: Action<I, O>) -> Self {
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
}

impl Tracker for SingleTracker {
    fn is_idle(&self) -> bool {
        BECAME_IDLE.with(Track::track);
        self.watch().dispatches.get() == 0
    }

    fn follow_until<'a>(
        &'a self,
        dispatch: Box<dyn FnOnce() + 'a>,
        patience: LocalBoxFuture<'a, ()>,
    ) -> LocalBoxFuture<'a, Option<ToolResult>> {
        let watch = self.watch();
        let (sender, mut result) = oneshot::channel();
        let before = watch.version();
        watch.follower.set(Some((sender, before)));
        dispatch();
        // `<ActionForm>` reports fields that it cannot parse by setting the value itself.
        let immediate = (watch.dispatches.get() == 0 && watch.version() != before)
            .then(&watch.signals.value)
            .flatten();
        Box::pin(async move {
            if immediate.is_none()
                && let Err(result) = unless(&mut result, patience).await
            {
                return result.ok();
            }
            if watch.dispatches.get() == 0 {
                watch.follower.take();
            }
            match within(RESULT_LIMIT, result).await {
                Some(result) => result.ok().or(immediate),
                None => Some(Err(no_result())),
            }
        })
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
            _ = follower.send(ours.unwrap_or_else(|| Err(unattributable())));
        }
        BECAME_IDLE.with(Notify::notify);
    }
}
