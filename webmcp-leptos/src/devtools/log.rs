//! What the panel knows of the page, also while it is closed.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::budget::Spending;
use crate::{
    FinishedCall, OpenCall, RegisteredTool, ToolStatus, on_tool_call, use_declared_tools,
    use_open_calls, use_registered_tools,
};

const CALLS_KEPT: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Log {
    pub(super) declared: Signal<Vec<RegisteredTool>>,
    offered: Signal<Vec<RegisteredTool>>,
    pub(super) open: Signal<Vec<OpenCall>>,
    /// By id, which is the order that they began in.
    pub(super) finished: RwSignal<BTreeMap<u64, FinishedCall>>,
    pub(super) spending: ReadSignal<Spending>,
}

impl Log {
    /// Listing tools makes a split build fetch them, so that waits until `is_needed`.
    pub(super) fn start(is_needed: Memo<bool>) -> Self {
        let finished = RwSignal::new(BTreeMap::new());
        on_tool_call(move |call| {
            let mut finished = finished.write();
            if finished.len() == CALLS_KEPT {
                finished.pop_first();
            }
            finished.insert(call.id(), call.clone());
        });
        let offered = once_needed(is_needed, use_registered_tools);
        Self {
            declared: once_needed(is_needed, use_declared_tools),
            offered,
            open: use_open_calls(),
            finished,
            spending: Spending::follow(offered),
        }
    }

    /// The tools that an agent can call, or could if there were a host.
    pub(super) fn usable(self) -> Vec<RegisteredTool> {
        let mut tools = self.offered.get();
        tools.retain(|tool| !matches!(tool.status().get(), ToolStatus::Failed(_)));
        tools
    }
}

fn once_needed(
    is_needed: Memo<bool>,
    list: fn() -> Signal<Vec<RegisteredTool>>,
) -> Signal<Vec<RegisteredTool>> {
    let tools = Memo::new_with_compare(move |_| is_needed.get().then(list), |_, _| true);
    Signal::derive(move || tools.get().map(|tools| tools.get()).unwrap_or_default())
}
