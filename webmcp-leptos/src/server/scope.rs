//! Keeps one request's reactive context from another's.
//!
//! Leptos leaves a render's `Owner` current on its worker thread, and `Owner::new()` makes a child of
//! that. App code that we run there would read another visitor's request from context.

use reactive_graph::{computed::ScopedFuture, owner::Owner};

/// Polls `work` under a root owner of its own, which starts with no context.
pub(crate) fn isolated<F: Future>(work: F) -> impl Future<Output = F::Output> {
    // Unlike `Owner::new_root`, this leaves the thread's current owner as it is.
    Owner::default().with(|| ScopedFuture::new_untracked(work))
}
