use std::{cell::RefCell, sync::Arc};

use super::{
    listing::{listing, publish_at_rest},
    rest,
};
use crate::{
    host::{Budget, gateway},
    tool::Descriptor,
};

/// A call that came in by an entry of a host with caps.
pub(super) struct CappedCall {
    /// What the host believes it is calling. A host may keep a function that it was told to drop.
    pub(super) entry: Option<Arc<Descriptor>>,
    name: String,
    version: u32,
}

impl CappedCall {
    /// `None` if the host has no caps.
    pub(super) fn open(name: &str) -> Option<Self> {
        let listing = listing();
        let entry = listing.budget.get()?.borrow().entry(name).cloned();
        listing.entries_in_use.borrow_mut().push(name.into());
        let (name, version) = (name.into(), listing.version.get());
        Some(Self {
            entry,
            name,
            version,
        })
    }

    pub(super) fn has_gateway(&self) -> bool {
        let has_it = |budget: &RefCell<Budget>| budget.borrow().entry(gateway::CALL).is_some();
        listing().budget.get().is_some_and(has_it)
    }

    /// Calls `answer`, and changes the host's list right after. `answer` is told whether the page's
    /// tools changed during the call, and the list cannot show them all.
    pub(super) fn close(self, answer: impl FnOnce(bool)) {
        let listing = listing();
        let mut in_use = listing.entries_in_use.borrow_mut();
        if let Some(at) = in_use.iter().position(|name| *name == self.name) {
            in_use.swap_remove(at);
        }
        drop(in_use);
        let plan = (!rest::is_loading()).then(|| listing.plan()).flatten();
        if plan.is_none() {
            publish_at_rest();
        }
        let hides_tools =
            |budget: &RefCell<Budget>| budget.borrow().hides_any_of(&listing.wanted());
        let has_changed = listing.version.get() != self.version;
        answer(has_changed && listing.budget.get().is_some_and(hides_tools));
        listing.publish(plan);
    }
}
