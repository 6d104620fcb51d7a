use leptos::{prelude::*, task::spawn_local};

use super::{Code, Log, input_form::InputForm, wire};
use crate::{HostKind, RegisteredTool, ToolStatus, use_webmcp_host};

#[component]
pub(super) fn ToolsTab(log: Log) -> impl IntoView {
    let (filter, chosen) = (
        RwSignal::new(String::new()),
        RwSignal::new(None::<RegisteredTool>),
    );
    let shown = Memo::new(move |_| {
        let (filter, mut tools) = (filter.read().to_lowercase(), log.declared.get());
        tools.retain(|tool| {
            [tool.name(), tool.description()]
                .iter()
                .any(|text| text.to_lowercase().contains(&filter))
        });
        tools
    });
    // A chosen tool whose description changes is a new entry under the same name.
    let current = Memo::new(move |_| {
        let tools = log.declared.read();
        let same = |chosen: RegisteredTool| {
            tools
                .iter()
                .find(|tool| **tool == chosen)
                .or_else(|| tools.iter().find(|tool| tool.name() == chosen.name()))
        };
        chosen
            .get()
            .and_then(same)
            .cloned()
            .or_else(|| shown.read().first().cloned())
    });
    let row = move |tool: RegisteredTool| {
        let (name, status, for_click) = (tool.name().to_owned(), tool.status(), tool.clone());
        view! {
            <li>
                <button class="row" aria-current=move || (current.read().as_ref() == Some(&tool)).then_some("true") on:click=move |_| chosen.set(Some(for_click.clone()))>
                    <span class="name">{name}</span>
                    <Status status />
                </button>
            </li>
        }
    };
    let host = use_webmcp_host();
    let host_note = move || match host.get() {
        Some(HostKind::Native) => "Host: the browser's own",
        Some(HostKind::Script) => "Host: a polyfill or an extension",
        None => "No host: enable chrome://flags/#enable-webmcp-testing. Tools still run here.",
    };
    // It outlives the detail view, as a tool may change or unmount itself.
    let answer = RwSignal::new(None::<(String, String)>);
    let answer_view = move || {
        let (name, text) = answer.get()?;
        let is_gone = log.declared.read().iter().all(|tool| tool.name() != name);
        (is_gone || current.read().as_ref()?.name() == name)
            .then(|| view! { <Code label="What an agent gets" text /> })
    };

    view! {
        <div class="list">
            <input type="search" aria-label="Filter tools" placeholder="Filter" bind:value=filter />
            <ul aria-label="Tools"><For each=move || shown.get() key=Clone::clone children=row /></ul>
            <p class="note">{host_note}</p>
        </div>
        <div class="detail">
            {move || current.get().map(|tool| view! { <Definition tool=tool.clone() /> <Runner tool answer /> })}
            {move || current.read().is_none().then(|| view! { <p class="empty">"No tools. Declare one with use_webmcp_tool."</p> })}
            <div aria-live="polite">{answer_view}</div>
            {move || current.get().map(|tool| view! { <details><summary>"Schema"</summary><Code label="Input schema" text=format!("{:#}", tool.input_schema()) /></details> })}
        </div>
    }
}

#[component]
fn Status(status: Signal<ToolStatus>) -> impl IntoView {
    let word = move || status.read().as_str();
    view! { <span class="badge" data-kind=word>{word}</span> }
}

#[component]
fn Definition(tool: RegisteredTool) -> impl IntoView {
    let (status, hints) = (tool.status(), tool.annotations());
    let reason = move || match status.get() {
        ToolStatus::Failed(reason) => Some(format!("It failed: {reason}.")),
        ToolStatus::Shadowed => Some("A newer tool has this name.".into()),
        ToolStatus::Disabled => {
            Some("It is turned off, or a required field has no choices.".into())
        }
        ToolStatus::Unsupported => Some("There is no host, so only the page can call it.".into()),
        ToolStatus::Pending | ToolStatus::Registered => None,
    };
    let hints = [
        (hints.read_only, "read-only"),
        (hints.untrusted_content, "untrusted content"),
        (hints.consequential, "consequential"),
    ];
    view! {
        <div class="heading">
            <h2>{tool.name().to_owned()}</h2>
            <Status status />
            {hints.map(|(is_set, hint)| is_set.then(|| view! { <span class="badge">{hint}</span> }))}
        </div>
        {tool.title().map(|title| view! { <p><b>{title.to_owned()}</b></p> })}
        <p>{tool.description().to_owned()}</p>
        {move || reason().map(|reason| view! { <p class="note">{reason}</p> })}
        {cfg!(debug_assertions).then(|| view! { <p class="note site">{tool.defined_at().to_string()}</p> })}
    }
}

#[component]
fn Runner(tool: RegisteredTool, answer: RwSignal<Option<(String, String)>>) -> impl IntoView {
    let schema = tool.input_schema().clone();
    let run = move |input| {
        let (name, call) = (tool.name().to_owned(), tool.call(input));
        answer.set(None);
        spawn_local(async move { _ = answer.try_set(Some((name, wire(&call.await)))) });
    };
    view! { <InputForm schema run=Callback::new(run) /> }
}
