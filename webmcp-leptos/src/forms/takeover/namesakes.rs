//! Several forms with one name, as in a header and a menu. A hidden one gives way to one on show.

use std::cell::RefCell;

use leptos::prelude::{ArcTrigger, Notify, Track};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Default)]
struct Count {
    all: isize,
    on_show: isize,
}

#[derive(Default)]
struct Names {
    counts: RefCell<FxHashMap<String, Count>>,
    changed: ArcTrigger,
}

thread_local! {
    static NAMES: Names = Names::default();
}

fn count(name: &str) -> Count {
    NAMES.with(|names| {
        names.changed.track();
        names.counts.borrow().get(name).copied().unwrap_or_default()
    })
}

/// Whether a form of this name is on show. It subscribes.
pub(super) fn is_any_on_show(name: &str) -> bool {
    count(name).on_show > 0
}

/// Whether several forms have this name. It subscribes.
pub(super) fn is_shared(name: &str) -> bool {
    count(name).all > 1
}

/// Counts a form under its name, until this is dropped.
pub(super) struct Counted {
    name: String,
    is_on_show: bool,
}

impl Counted {
    pub(super) fn new(name: String, is_on_show: bool) -> Self {
        let counted = Self { name, is_on_show };
        counted.add(1);
        counted
    }

    pub(super) fn is(&self, name: &str, is_on_show: bool) -> bool {
        self.name == name && self.is_on_show == is_on_show
    }

    fn add(&self, step: isize) {
        _ = NAMES.try_with(|names| {
            let mut counts = names.counts.borrow_mut();
            let count = counts.entry(self.name.clone()).or_default();
            let before = *count;
            count.all += step;
            count.on_show += step * isize::from(self.is_on_show);
            let has_crossed =
                (before.all > 1, before.on_show > 0) != (count.all > 1, count.on_show > 0);
            // A form that has its name to itself is nobody else's concern.
            if has_crossed && before.all.max(count.all) > 1 {
                names.changed.notify();
            }
            if count.all == 0 {
                counts.remove(&self.name);
            }
        });
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.add(-1);
    }
}
