//! The calls under way, and who has a say in them or hears of them.

use std::{cell::RefCell, sync::Arc};

use reactive_graph::{
    signal::ArcTrigger,
    traits::{Notify, Track},
};

use super::{Mounted, Stack};
use crate::{
    call::{FinishedCall, Middleware},
    tool::{Descriptor, ToolContext},
};

#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) tool: Arc<Descriptor>,
    pub(crate) context: ToolContext,
}

#[derive(Default)]
struct OpenCalls {
    entries: RefCell<Vec<Entry>>,
    changed: ArcTrigger,
}

thread_local! {
    static OPEN: OpenCalls = OpenCalls::default();
    pub(crate) static MIDDLEWARE: Stack<Middleware> = Stack::new();
    pub(crate) static OBSERVERS: Stack<dyn Fn(&FinishedCall)> = Stack::new();
}

/// Oldest first. It subscribes.
pub(crate) fn all() -> Vec<Entry> {
    OPEN.with(|open| {
        open.changed.track();
        open.entries.borrow().clone()
    })
}

fn change(change: impl FnOnce(&mut Vec<Entry>)) {
    OPEN.with(|open| {
        change(&mut open.entries.borrow_mut());
        open.changed.notify();
    });
}

pub(super) fn open(mounted: &Mounted, entry: Entry) {
    mounted.call_opened(entry.context.clone());
    change(|entries| entries.push(entry));
}

pub(super) fn close(mounted: &Mounted, call: &FinishedCall) {
    mounted.call_finished(call.id(), call.result().clone());
    change(|entries| entries.retain(|entry| entry.context.id() != call.id()));
}
