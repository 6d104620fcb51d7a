//! Ways for a task on the page to wait.

use std::{
    cell::RefCell,
    future::poll_fn,
    pin::pin,
    task::{Poll, Waker},
    time::Duration,
};

use super::runtime;

thread_local! {
    static WAITING: RefCell<Vec<Waker>> = const { RefCell::new(Vec::new()) };
}

/// Resolves once `ready` gives a value. It is tried again after each [`changed`], oldest waiter first.
pub(crate) async fn until<T>(ready: impl Fn() -> Option<T>) -> T {
    poll_fn(|cx| {
        if let Some(value) = ready() {
            return Poll::Ready(value);
        }
        WAITING.with_borrow_mut(|waiting| waiting.push(cx.waker().clone()));
        Poll::Pending
    })
    .await
}

pub(crate) fn changed() {
    WAITING
        .try_with(RefCell::take)
        .into_iter()
        .flatten()
        .for_each(Waker::wake);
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
    unless(runtime::sleep(limit), work).await.ok()
}
