//! Several forms with one name, as in a header and a menu. A hidden one gives way to one on show.

use std::{cell::RefCell, collections::hash_map::Entry};

use leptos::prelude::{ArcTrigger, Notify, Track};
use rustc_hash::FxHashMap;

#[derive(Default)]
struct Shown {
    /// How many forms are on show under each name.
    counts: RefCell<FxHashMap<String, usize>>,
    names_changed: ArcTrigger,
}

thread_local! {
    static SHOWN: Shown = Shown::default();
}

/// Whether a form of this name is on show. It subscribes.
pub(super) fn is_any_on_show(name: &str) -> bool {
    SHOWN.with(|shown| {
        shown.names_changed.track();
        shown.counts.borrow().contains_key(name)
    })
}

/// Counts a form as on show, until this is dropped.
pub(super) struct OnShow(String);

impl OnShow {
    pub(super) fn new(name: String) -> Self {
        SHOWN.with(|shown| {
            let mut counts = shown.counts.borrow_mut();
            let count = counts.entry(name.clone()).or_default();
            *count += 1;
            if *count == 1 {
                shown.names_changed.notify();
            }
        });
        Self(name)
    }
}

impl Drop for OnShow {
    fn drop(&mut self) {
        _ = SHOWN.try_with(|shown| {
            let mut counts = shown.counts.borrow_mut();
            match counts.entry(std::mem::take(&mut self.0)) {
                Entry::Occupied(count) if *count.get() == 1 => {
                    count.remove();
                    shown.names_changed.notify();
                }
                others => _ = others.and_modify(|count| *count -= 1),
            }
        });
    }
}
