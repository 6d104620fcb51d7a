//! Waiting for resources that the router does not wait for, such as those of a nested route that it enters.
//!
//! Leptos 0.9 shows a transition only what is started from inside its own poll, so there this finds nothing.

use futures::future::LocalBoxFuture;
use reactive_graph::transition::AsyncTransition;

use super::{Line, settle, wait};

/// How many loads in a row are followed, where each one's content starts the next.
const DEPTH: usize = 3;

thread_local! {
    /// Leptos has one slot for the current transition, so ours must end in the reverse of their order.
    static OPEN: Line = const { Line::new() };
}

/// Runs `work`, and then waits for the resources that started loading meanwhile.
pub(super) async fn with_resources<'a>(work: impl Future<Output = ()> + 'a) {
    let work: LocalBoxFuture<'a, ()> = Box::pin(work);
    (0..DEPTH)
        .fold(work, |inner, _| Box::pin(one_round(inner)))
        .await;
    // A resource tells only the innermost transition, which may be that of an overlapping call.
    wait::until(|| (OPEN.with(Line::len) == 0).then_some(())).await;
}

async fn one_round(work: LocalBoxFuture<'_, ()>) {
    let open = Line::join(&OPEN);
    AsyncTransition::run(async || {
        work.await;
        open.until(<[_]>::last).await;
    })
    .await;
    settle().await;
}
