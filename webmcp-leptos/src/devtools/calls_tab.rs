use leptos::{prelude::*, task::spawn_local};
use serde_json::Value;

use super::{Code, Log, export, wire};
use crate::{Caller, FinishedCall};

#[component]
pub(super) fn CallsTab(log: Log) -> impl IntoView {
    let chosen = RwSignal::new(None);
    // The newest, until one is chosen.
    let current = Memo::new(move |_| {
        let numbers = log.calls.read();
        let mut numbers = numbers.iter().map(|(number, _)| *number);
        numbers
            .clone()
            .find(|number| Some(*number) == chosen.get())
            .or(numbers.next())
    });
    let row = move |(number, call): (usize, FinishedCall)| {
        view! {
            <li>
                <button class="row" aria-current=move || (current.get() == Some(number)).then_some("true") on:click=move |_| chosen.set(Some(number))>
                    <span class="name">{call.tool().to_owned()}</span>
                    <span class="badge" data-kind=call.outcome()>{call.outcome()}</span>
                </button>
            </li>
        }
    };
    let detail = move || {
        let number = current.get();
        match log.calls.read_untracked().iter().find(|(other, _)| Some(*other) == number) {
            Some((_, call)) => view! { <CallDetail log call=call.clone() chosen /> }.into_any(),
            None => {
                view! { <p class="empty">"No calls yet. Those of agents and of this panel appear here."</p> }.into_any()
            }
        }
    };
    view! {
        <div class="list">
            <div class="actions">
                <button on:click=move |_| export::tools(&log.offered.read())>"Export tools"</button>
                <button on:click=move |_| export::calls(log.calls.read().iter().rev().map(|(_, call)| call))>"Export calls"</button>
                <button on:click=move |_| log.calls.write().clear()>"Clear"</button>
            </div>
            <ul aria-label="Calls"><For each=move || log.calls.get() key=|(number, _)| *number children=row /></ul>
        </div>
        <div class="detail">{detail}</div>
    }
}

#[component]
fn CallDetail(log: Log, call: FinishedCall, chosen: RwSignal<Option<usize>>) -> impl IntoView {
    let (answer, name, input) = (
        wire(call.result()),
        call.tool().to_owned(),
        call.input().clone(),
    );
    let caller = if call.caller() == Caller::Agent {
        "an agent"
    } else {
        "the page"
    };
    let facts = format!(
        "From {caller} · {:.1} ms · {} bytes",
        call.duration().as_secs_f64() * 1000.0,
        answer.len()
    );
    let mut repairs = Vec::new();
    if let Some(repaired) = call.repaired_input() {
        differences("", &input, Some(&repaired), &mut repairs);
    }
    // An input that could not be read was not kept.
    let is_kept = !input.is_null();
    let tool = Memo::new(move |_| {
        log.offered
            .read()
            .iter()
            .find(|tool| is_kept && tool.name() == name)
            .cloned()
    });
    let replay = move |_| {
        if let Some(calling) = tool.get().map(|tool| tool.call(input.clone())) {
            chosen.set(None);
            spawn_local(async move { _ = calling.await });
        }
    };
    view! {
        <div class="heading">
            <h2>{call.tool().to_owned()}</h2>
            <span class="badge" data-kind=call.outcome()>{call.outcome()}</span>
            <button class="push" disabled=move || tool.read().is_none() on:click=replay>"Replay"</button>
        </div>
        <p class="note">{facts}</p>
        <Code label="Input" text=call.input().to_string() />
        {(!repairs.is_empty()).then(|| view! { <Code label="Repairs" text=repairs.join("\n") /> })}
        <Code label="Result" text=answer />
    }
}

fn differences(path: &str, sent: &Value, repaired: Option<&Value>, lines: &mut Vec<String>) {
    match (sent, repaired) {
        (Value::Object(fields), Some(repaired @ Value::Object(_))) => {
            let dot = if path.is_empty() { "" } else { "." };
            fields.iter().for_each(|(name, field)| {
                differences(
                    &format!("{path}{dot}{name}"),
                    field,
                    repaired.get(name),
                    lines,
                )
            });
        }
        (Value::Array(items), Some(repaired @ Value::Array(_))) => {
            items.iter().enumerate().for_each(|(index, item)| {
                differences(
                    &format!("{path}[{index}]"),
                    item,
                    repaired.get(index),
                    lines,
                )
            });
        }
        _ if Some(sent) == repaired => {}
        _ => lines.push(format!(
            "{}: {} → {}",
            if path.is_empty() { "input" } else { path },
            sent,
            repaired.map_or("left out".into(), Value::to_string)
        )),
    }
}
