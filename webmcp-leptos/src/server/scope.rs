use reactive_graph::{computed::ScopedFuture, graph::untrack, owner::Owner};

/// Polls `work` under a root owner of its own, which has only the context that `provide` gives it.
pub(crate) fn isolated<F: Future>(provide: impl FnOnce(), work: F) -> ScopedFuture<F> {
    // Unlike `Owner::new_root`, this leaves the thread's current owner as it is.
    Owner::default().with(|| {
        untrack(provide);
        ScopedFuture::new_untracked(work)
    })
}
