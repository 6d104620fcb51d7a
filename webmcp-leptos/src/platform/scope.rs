//! Running the app's code.

use std::{
    future::poll_fn,
    pin::pin,
    sync::{Arc, Weak},
    task::Poll,
};

use futures::future::LocalBoxFuture;
use reactive_graph::{
    graph::untrack,
    owner::{Owner, WeakOwner, on_cleanup},
};

use super::target::{attempt, spawn_task};

/// It is weak, because a strong owner would postpone a route's cleanup.
pub(crate) fn current_owner() -> Option<WeakOwner> {
    Owner::current().map(|owner| owner.downgrade())
}

/// Runs `body` as an event handler would: untracked, under its component's owner.
pub(crate) fn in_scope<T>(owner: Option<&WeakOwner>, body: impl FnOnce() -> T) -> T {
    match owner.and_then(WeakOwner::upgrade) {
        Some(owner) => owner.with(|| untrack(body)),
        None => untrack(body),
    }
}

/// Runs `task` if this is a page. It may read signals without subscribing.
pub(crate) fn spawn(task: LocalBoxFuture<'static, ()>) {
    spawn_task(Box::pin(scoped(None, task)));
}

/// Polls `future` [in scope](in_scope).
pub(crate) async fn scoped<T>(owner: Option<&WeakOwner>, future: impl Future<Output = T>) -> T {
    let mut future = pin!(future);
    poll_fn(|cx| in_scope(owner, || future.as_mut().poll(cx))).await
}

/// The output of `future`, or `None` if it panics or throws in a browser.
///
/// Poll it [in scope](scoped), which puts back the owner that a crash leaves current.
pub(crate) async fn guarded<T>(future: impl Future<Output = T>) -> Option<T> {
    let mut future = Box::pin(future);
    let output = poll_fn(|cx| {
        let mut outcome = Poll::Ready(None);
        attempt(&mut || outcome = future.as_mut().poll(cx).map(Some));
        outcome
    })
    .await;
    if output.is_none() {
        // It stopped in mid-poll, so dropping it could drop a value twice.
        std::mem::forget(future);
    }
    output
}

pub(crate) fn is_hydrating() -> bool {
    Owner::current_shared_context()
        .is_some_and(|shared| shared.during_hydration() && shared.get_is_hydrating())
}

/// It can be upgraded until the current owner's cleanup.
pub(crate) fn until_cleanup() -> Weak<()> {
    let mounted = Arc::new(());
    let is_mounted = Arc::downgrade(&mounted);
    on_cleanup(move || drop(mounted));
    is_mounted
}
