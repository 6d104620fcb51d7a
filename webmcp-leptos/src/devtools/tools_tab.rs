use leptos::prelude::*;

use super::{
    definition::{Definition, Schemas},
    drafts::Drafts,
    log::Log,
    runner::Runner,
    widgets::{Badge, Row, Rows},
};
use crate::{HostKind, RegisteredTool, use_webmcp_host};

#[derive(Clone, Copy)]
pub(super) struct ToolsState {
    filter: RwSignal<String>,
    chosen: RwSignal<Option<RegisteredTool>>,
    drafts: Drafts,
}

impl ToolsState {
    pub(super) fn new() -> Self {
        Self {
            filter: RwSignal::default(),
            chosen: RwSignal::default(),
            drafts: Drafts::new(),
        }
    }
}

#[component]
pub(super) fn ToolsTab(log: Log, state: ToolsState) -> impl IntoView {
    let shown = Memo::new(move |_| matching(log.declared.get(), &state.filter.read()));
    let current = Memo::new(move |_| match state.chosen.get() {
        Some(chosen) => Some(as_it_is_now(chosen, &log.declared.read())),
        None => shown.read().first().cloned(),
    });
    let why_empty = move || match log.declared.read().is_empty() {
        true => "No tools. Declare one with use_webmcp_tool.",
        false => "No tool matches the filter.",
    };
    view! {
        <div class="list">
            <input type="search" aria-label="Filter tools" placeholder="Filter" bind:value=state.filter />
            {move || shown.read().is_empty().then(|| view! { <p class="note">{why_empty}</p> })}
            <ToolRows shown current chosen=state.chosen />
            <HostNote />
        </div>
        // Keyed, so that no tool inherits another's controls.
        <For each=move || current.get() key=|tool| tool.name().to_owned() let:first>
            <div class="detail"><ToolDetail log state first current /></div>
        </For>
    }
}

fn matching(mut tools: Vec<RegisteredTool>, filter: &str) -> Vec<RegisteredTool> {
    let filter = filter.trim().to_lowercase();
    let matches = |text: &str| text.to_lowercase().contains(&filter);
    tools.retain(|tool| matches(tool.name()) || matches(tool.description()));
    tools
}

/// A tool whose definition has changed is a new entry under the same name. One that has left the
/// page stays in view, with its answer.
fn as_it_is_now(chosen: RegisteredTool, declared: &[RegisteredTool]) -> RegisteredTool {
    if declared.contains(&chosen) {
        return chosen;
    }
    let successor = declared.iter().rfind(|tool| tool.name() == chosen.name());
    successor.cloned().unwrap_or(chosen)
}

#[component]
fn ToolRows(
    shown: Memo<Vec<RegisteredTool>>,
    current: Memo<Option<RegisteredTool>>,
    chosen: RwSignal<Option<RegisteredTool>>,
) -> impl IntoView {
    let tab_stop = Memo::new(move |_| {
        let listed = current.get().filter(|tool| shown.read().contains(tool));
        listed.or_else(|| shown.read().first().cloned())
    });
    let row = move |tool: RegisteredTool| {
        let is = |memo: Memo<Option<RegisteredTool>>| {
            let tool = tool.clone();
            Signal::derive(move || memo.read().as_ref() == Some(&tool))
        };
        let (is_current, is_tab_stop) = (is(current), is(tab_stop));
        let (name, status) = (tool.name().to_owned(), tool.status());
        view! {
            <Row name is_current is_tab_stop on_choose=move || chosen.set(Some(tool.clone()))>
                <Badge word=Signal::derive(move || status.read().as_str()) />
            </Row>
        }
    };
    view! {
        <Rows label="Tools"><For each=move || shown.get() key=Clone::clone children=row /></Rows>
    }
}

#[component]
fn HostNote() -> impl IntoView {
    let host = use_webmcp_host();
    let note = move || match host.get() {
        Some(HostKind::Native) => "Host: the browser's own",
        Some(HostKind::Script) => "Host: a polyfill or an extension",
        None => "No host: enable chrome://flags/#enable-webmcp-testing. Tools still run here.",
    };
    view! { <p class="note">{note}</p> }
}

/// Follows `current` for as long as it has the name of `first`.
#[component]
fn ToolDetail(
    log: Log,
    state: ToolsState,
    first: RegisteredTool,
    current: Memo<Option<RegisteredTool>>,
) -> impl IntoView {
    let draft = state.drafts.of(first.name());
    let tool: Signal<_> = Memo::new(move |before: Option<&RegisteredTool>| {
        let namesake = current.get().filter(|tool| tool.name() == first.name());
        namesake.unwrap_or_else(|| before.unwrap_or(&first).clone())
    })
    .into();
    let has_left = Signal::derive(move || !log.declared.read().contains(&tool.get()));
    // The first tool shows without being chosen, and must stay if its call changes the list.
    let on_run = Callback::new(move |()| state.chosen.set(Some(tool.get())));
    view! {
        {move || view! { <Definition tool=tool.get() has_left /> }.into_any()}
        <Runner log tool draft has_left on_run />
        {move || view! { <Schemas tool=tool.get() /> }.into_any()}
    }
}
