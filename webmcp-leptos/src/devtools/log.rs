//! What the panel remembers, also while it is closed.

use std::collections::{HashMap, HashSet, VecDeque};

use leptos::prelude::*;

use crate::{FinishedCall, RegisteredTool, on_tool_call, use_declared_tools, use_registered_tools};

const CALLS_KEPT: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Log {
    pub(super) declared: Signal<Vec<RegisteredTool>>,
    pub(super) offered: Signal<Vec<RegisteredTool>>,
    /// Newest first, each with its number.
    pub(super) calls: RwSignal<VecDeque<(usize, FinishedCall)>>,
    /// How often each name has been offered anew.
    pub(super) registrations: RwSignal<HashMap<String, usize>>,
}

impl Log {
    /// Listing tools makes a split build fetch them, so that waits until `is_needed`.
    pub(super) fn start(is_needed: Memo<bool>) -> Self {
        let (calls, registrations) = (
            RwSignal::new(VecDeque::new()),
            RwSignal::new(HashMap::new()),
        );
        let count = std::cell::Cell::new(0);
        on_tool_call(move |call| {
            count.set(count.get() + 1);
            let mut calls = calls.write();
            calls.push_front((count.get(), call.clone()));
            calls.truncate(CALLS_KEPT);
        });

        let offered = once_needed(is_needed, use_registered_tools);
        Effect::new(move |before: Option<HashMap<String, RegisteredTool>>| {
            let (before, now) = (before.unwrap_or_default(), offered.get());
            let mut registrations = registrations.write();
            for tool in now.iter().filter(|tool| {
                before
                    .get(tool.name())
                    .is_none_or(|old| !looks_the_same(old, tool))
            }) {
                *registrations.entry(tool.name().to_owned()).or_default() += 1;
            }
            // Names that are made up on the fly must not fill the memory.
            if registrations.len() > 2 * now.len() + 1000 {
                let live: HashSet<_> = now.iter().map(RegisteredTool::name).collect();
                registrations.retain(|name: &String, _| live.contains(name.as_str()));
            }
            now.into_iter()
                .map(|tool| (tool.name().to_owned(), tool))
                .collect()
        });
        Self {
            declared: once_needed(is_needed, use_declared_tools),
            offered,
            calls,
            registrations,
        }
    }
}

/// A hand-over between two such tools never reaches the host.
fn looks_the_same(a: &RegisteredTool, b: &RegisteredTool) -> bool {
    a == b
        || (
            a.title(),
            a.description(),
            a.input_schema(),
            a.annotations(),
        ) == (
            b.title(),
            b.description(),
            b.input_schema(),
            b.annotations(),
        )
}

fn once_needed(
    is_needed: Memo<bool>,
    list: fn() -> Signal<Vec<RegisteredTool>>,
) -> Signal<Vec<RegisteredTool>> {
    let tools = Memo::new_with_compare(move |_| is_needed.get().then(list), |_, _| true);
    Signal::derive(move || tools.get().map(|tools| tools.get()).unwrap_or_default())
}
