//! Waiting for resources that the router does not wait for, such as those of a nested route that it enters.
//!
//! Leptos 0.9 shows a transition only what is started from inside its own poll, so there this finds nothing.

use std::{cell::RefCell, rc::Rc};

use futures::future::LocalBoxFuture;
use reactive_graph::transition::AsyncTransition;

use super::{settle, wait};

/// How many loads in a row are followed, where each one's content starts the next.
const DEPTH: usize = 3;

thread_local! {
    /// Leptos has one slot for the current transition, so ours must end in the reverse of their order.
    static OPEN: RefCell<Vec<Rc<()>>> = const { RefCell::new(Vec::new()) };
}

struct Open(Rc<()>);

impl Open {
    fn new() -> Self {
        let open = Rc::new(());
        OPEN.with_borrow_mut(|all| all.push(open.clone()));
        Self(open)
    }

    fn is_innermost(&self) -> bool {
        OPEN.with_borrow(|all| all.last().is_some_and(|last| Rc::ptr_eq(last, &self.0)))
    }
}

impl Drop for Open {
    fn drop(&mut self) {
        OPEN.with_borrow_mut(|all| all.retain(|other| !Rc::ptr_eq(other, &self.0)));
        wait::changed();
    }
}

/// Runs `work`, and then waits for the resources that started loading meanwhile.
pub(super) async fn with_resources<'a>(work: impl Future<Output = ()> + 'a) {
    let work: LocalBoxFuture<'a, ()> = Box::pin(work);
    (0..DEPTH).fold(work, |inner, _| Box::pin(one_round(inner))).await;
    // A resource tells only the innermost transition, which may be that of an overlapping call.
    wait::until(|| OPEN.with_borrow(Vec::is_empty).then_some(())).await;
}

async fn one_round(work: LocalBoxFuture<'_, ()>) {
    let open = Open::new();
    AsyncTransition::run(async || {
        work.await;
        wait::until(|| open.is_innermost().then_some(())).await;
    })
    .await;
    settle().await;
}
