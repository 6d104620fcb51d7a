use std::collections::BTreeSet;

use leptos::prelude::*;

use super::{
    call_detail::{FinishedDetail, OpenDetail, milliseconds},
    export,
    log::Log,
    widgets::{Badge, Button, Row, Rows},
};
use crate::{FinishedCall, OpenCall};

#[derive(Clone)]
enum Call {
    Open(OpenCall),
    Finished(FinishedCall),
}

impl Call {
    /// The call with this id, which notifies only when that call has moved on.
    fn follow(
        log: Log,
        id: impl Fn() -> Option<u64> + Send + Sync + 'static,
    ) -> Memo<Option<Self>> {
        Memo::new(move |_| {
            let id = id()?;
            if let Some(call) = log.finished.read().get(&id) {
                return Some(Self::Finished(call.clone()));
            }
            let open = log.open.read();
            open.iter()
                .find(|call| call.id() == id)
                .cloned()
                .map(Self::Open)
        })
    }

    fn tool(&self) -> &str {
        match self {
            Self::Open(call) => call.tool(),
            Self::Finished(call) => call.tool(),
        }
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Open(one), Self::Open(other)) => one == other,
            (Self::Finished(one), Self::Finished(other)) => one.id() == other.id(),
            _ => false,
        }
    }
}

/// It shows the newest call, until one is `chosen`.
#[component]
pub(super) fn CallsTab(log: Log, chosen: RwSignal<Option<u64>>) -> impl IntoView {
    let ids = Memo::new(move |_| {
        let mut ids: BTreeSet<_> = log.finished.read().keys().copied().collect();
        ids.extend(log.open.read().iter().map(OpenCall::id));
        ids
    });
    let current = Memo::new(move |_| {
        let listed = chosen.get().filter(|id| ids.read().contains(id));
        listed.or_else(|| ids.read().last().copied())
    });
    let call = Call::follow(log, move || current.get());
    let detail = move || {
        match call.get() {
        Some(Call::Open(call)) => view! { <OpenDetail call /> }.into_any(),
        Some(Call::Finished(call)) => view! { <FinishedDetail log call chosen /> }.into_any(),
        None => view! { <p class="empty">"No calls yet. Those of agents and of this panel appear here."</p> }
            .into_any(),
    }
    };
    view! {
        <div class="list">
            <Toolbar log />
            <Rows label="Calls">
                <For each=move || ids.get().into_iter().rev() key=|id| *id let:id>
                    <CallRow log id current chosen />
                </For>
            </Rows>
        </div>
        <div class="detail">{detail}</div>
    }
}

#[component]
fn CallRow(
    log: Log,
    id: u64,
    current: Memo<Option<u64>>,
    chosen: RwSignal<Option<u64>>,
) -> impl IntoView {
    let call = Call::follow(log, move || Some(id));
    let name = call.get_untracked().map(|call| call.tool().to_owned());
    let name = name.unwrap_or_default();
    let is_current = Signal::derive(move || current.get() == Some(id));
    let duration = move || match call.get()? {
        Call::Open(_) => None,
        Call::Finished(call) => Some(milliseconds(&call)),
    };
    let word = Signal::derive(move || match call.get() {
        Some(Call::Open(call)) => call.stage().as_str(),
        Some(Call::Finished(call)) => call.outcome(),
        None => "",
    });
    view! {
        <Row name is_current is_tab_stop=is_current on_choose=move || chosen.set(Some(id))>
            <span class="note duration">{duration}</span>
            <Badge word />
        </Row>
    }
}

#[component]
fn Toolbar(log: Log) -> impl IntoView {
    let no_tools = Signal::derive(move || {
        let is_empty = log.usable().is_empty();
        is_empty.then_some("No tool is on offer, so none can be exported.")
    });
    let no_calls = Signal::derive(move || {
        let is_empty = log
            .finished
            .read()
            .values()
            .all(|call| call.result().is_err());
        is_empty.then_some("No call has succeeded, so none can be exported.")
    });
    let export_tools = move || export::tools(&log.usable());
    let export_calls = move || export::calls(log.finished.read().values());
    view! {
        <div class="actions">
            <Button label="Export tools" obstacle=no_tools on_press=export_tools />
            <Button label="Export calls" obstacle=no_calls on_press=export_calls />
            <Show when=move || !log.finished.read().is_empty()>
                <button on:click=move |_| log.finished.write().clear()>"Clear"</button>
            </Show>
        </div>
    }
}
