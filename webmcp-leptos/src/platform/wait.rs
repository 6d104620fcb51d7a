//! Ways for a task on the page to wait.

use std::{
    cell::Cell,
    future::poll_fn,
    pin::{Pin, pin},
    rc::Rc,
    task::Poll,
    time::Duration,
};

use futures::channel::oneshot;
use leptos::prelude::{Owner, document, request_animation_frame, untrack};

use super::target::{IN_BROWSER, sleep, watch};

/// Resolves once `ready` holds. It is tried again whenever a signal that it reads has changed, and
/// tasks that wait for the same thing go on in their order.
pub(crate) async fn until(ready: impl Fn() -> bool + 'static) {
    until_shared(Rc::new(ready)).await;
}

async fn until_shared(ready: Rc<dyn Fn() -> bool>) {
    // Another task may undo it between the effect and this one.
    while !untrack(&*ready) {
        let (sender, receiver) = oneshot::channel::<()>();
        let (ready, sender) = (ready.clone(), Cell::new(Some(sender)));
        let effect = move || {
            if ready() {
                sender.take();
            }
        };
        // A root, so that no component's cleanup ends the wait.
        let owner = Owner::default();
        owner.with(|| watch(Box::new(effect)));
        _ = receiver.await;
    }
}

/// The output of `work`, unless `interruption` comes first.
pub(crate) async fn unless<T, E>(
    interruption: impl Future<Output = E>,
    work: impl Future<Output = T>,
) -> Result<T, E> {
    let (mut interruption, mut work) = (pin!(interruption), pin!(work));
    poll_fn(|cx| match interruption.as_mut().poll(cx) {
        Poll::Ready(reason) => Poll::Ready(Err(reason)),
        Poll::Pending => work.as_mut().poll(cx).map(Ok),
    })
    .await
}

/// The output of `work`, unless it takes longer than `limit`.
pub(crate) async fn within<T>(limit: Duration, work: impl Future<Output = T>) -> Option<T> {
    // The work goes first, so that what is ready sets no timer.
    unless(work, sleep(limit)).await.err()
}

/// Lets the other tasks that are due take `count` turns, all before the browser does anything else.
pub(crate) async fn microtasks(mut count: u8) {
    poll_fn(|cx| {
        let Some(rest) = count.checked_sub(1) else {
            return Poll::Ready(());
        };
        count = rest;
        cx.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}

/// Waits for an animation frame. False if there is none, as in a hidden tab.
pub(crate) async fn next_frame() -> bool {
    const LIMIT: Duration = Duration::from_millis(500);
    if !IN_BROWSER || document().hidden() {
        return false;
    }
    let (sender, frame) = oneshot::channel();
    request_animation_frame(move || _ = sender.send(()));
    within(LIMIT, frame).await == Some(Ok(()))
}

/// Polls `future` once.
pub(crate) async fn poll_once<F: Future + Unpin>(mut future: F) -> Poll<F::Output> {
    poll_fn(|cx| Poll::Ready(Pin::new(&mut future).poll(cx))).await
}
