//! Effects, tasks and time outside a browser. Nothing runs on a server, but a thread that has been
//! given a spawner stands in for a page.

use std::{
    cell::Cell,
    future::pending,
    sync::LazyLock,
    time::{Duration, Instant},
};

use futures::{channel::oneshot, future::LocalBoxFuture};
use reactive_graph::{effect::ImmediateEffect, owner::on_cleanup};
use send_wrapper::SendWrapper;

pub(crate) const IN_BROWSER: bool = false;

type Spawner = fn(LocalBoxFuture<'static, ()>);

thread_local! {
    pub(crate) static SPAWNER: Cell<Option<Spawner>> = const { Cell::new(None) };
    /// Runs under the owner of each new effect.
    pub(crate) static ON_WATCH: Cell<fn()> = const { Cell::new(|| ()) };
}

/// Whether tasks can run here.
pub(crate) fn is_page() -> bool {
    SPAWNER.get().is_some()
}

/// Runs `body` as an effect of the current owner, if this is a page.
pub(crate) fn watch(body: Box<dyn Fn()>) {
    if !is_page() {
        return;
    }
    ON_WATCH.get()();
    let body = SendWrapper::new(body);
    let effect = ImmediateEffect::new_isomorphic(move || (**body)());
    on_cleanup(move || drop(effect));
}

pub(super) fn spawn_task(task: LocalBoxFuture<'static, ()>) {
    if let Some(spawner) = SPAWNER.get() {
        spawner(task);
    }
}

/// Here a panic unwinds, to the test or the server that made the call.
pub(crate) fn attempt(body: &mut dyn FnMut()) {
    body();
}

/// Resolves after the tasks that are due.
pub(crate) fn next_task() -> impl Future<Output = ()> {
    let (sender, receiver) = oneshot::channel::<()>();
    spawn_task(Box::pin(async move { drop(sender) }));
    async move { _ = receiver.await }
}

/// No time passes in a native test.
pub(crate) async fn sleep(_: Duration) {
    pending().await
}

/// Time on a monotonic clock.
pub(crate) fn now() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
