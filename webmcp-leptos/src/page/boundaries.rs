//! The `<Suspense>` and `<Transition>` boundaries around a tool.
//!
//! While one loads, what is under it may be the last record's, and about to be replaced.

use reactive_graph::{
    computed::suspense::SuspenseContext,
    owner::{Owner, on_cleanup, use_context},
    traits::With,
};

use super::rest::Hold;
use crate::platform::watch;

#[derive(Clone, Default)]
pub(super) struct Boundaries(Vec<SuspenseContext>);

impl Boundaries {
    pub(super) fn around(owner: Option<Owner>) -> Self {
        let mut found = Vec::<SuspenseContext>::new();
        for owner in std::iter::successors(owner, Owner::parent) {
            let Some(nearest) = owner.with(use_context::<SuspenseContext>) else {
                break;
            };
            if found.last().is_none_or(|last| last.tasks != nearest.tasks) {
                found.push(nearest);
            }
        }
        Self(found)
    }

    /// It subscribes.
    pub(super) fn are_loading(&self) -> bool {
        let has_tasks = |boundary: &SuspenseContext| boundary.tasks.with(|tasks| !tasks.is_empty());
        self.0.iter().any(has_tasks)
    }

    /// Until the current owner's cleanup, the page is not at rest while these load.
    pub(super) fn hold_page_while_loading(self) {
        if self.0.is_empty() {
            return;
        }
        watch(Box::new(move || {
            if self.are_loading() {
                let hold = Hold::new();
                on_cleanup(move || drop(hold));
            }
        }));
    }
}
