//! One call of the log.

use leptos::prelude::*;
use serde_json::Value;

use super::{
    answer::{Answer, Progress, who},
    log::Log,
    widgets::{Badge, Button, Code},
};
use crate::{Caller, FinishedCall, OpenCall, platform::spawn};

#[component]
pub(super) fn OpenDetail(call: OpenCall) -> impl IntoView {
    view! {
        <div class="heading"><h2>{call.tool().to_owned()}</h2></div>
        <Progress call />
    }
}

#[component]
pub(super) fn FinishedDetail(
    log: Log,
    call: FinishedCall,
    chosen: RwSignal<Option<u64>>,
) -> impl IntoView {
    let bytes = match call.result() {
        Ok(output) => output.to_wire().len(),
        Err(error) => error.to_wire().len(),
    };
    let facts = format!(
        "From {} · {} · {bytes} bytes",
        who(call.caller()),
        milliseconds(&call)
    );
    let repairs = call
        .repaired_input()
        .map(|repaired| differences("", call.input(), Some(&repaired)));
    let repairs = repairs.filter(|lines| !lines.is_empty());
    view! {
        <div class="heading">
            <h2>{call.tool().to_owned()}</h2>
            <Badge word=call.outcome() />
            <span class="push"></span>
            <Replay log call=call.clone() chosen />
        </div>
        <p class="note">{facts}</p>
        <Code label="Input" text=format!("{:#}", call.input()) />
        {repairs.map(|lines| view! { <Code label="Repairs" text=lines.join("\n") /> })}
        <Answer label="Result" result=call.result().clone() />
    }
}

pub(super) fn milliseconds(call: &FinishedCall) -> String {
    format!("{:.1} ms", call.duration().as_secs_f64() * 1000.0)
}

#[component]
fn Replay(log: Log, call: FinishedCall, chosen: RwSignal<Option<u64>>) -> impl IntoView {
    let call = StoredValue::new(call);
    let is_named = move |name: &str| name == call.read_value().tool();
    let tool = Memo::new(move |_| log.usable().into_iter().find(|tool| is_named(tool.name())));
    let is_own = move |open: &OpenCall| open.caller() == Caller::Page && is_named(open.tool());
    let obstacle = Signal::derive(move || {
        if call.read_value().input().is_null() {
            Some("Its input could not be read, and was not kept.")
        } else if tool.read().is_none() {
            Some("No agent can call this tool now.")
        } else {
            let is_busy = log.open.read().iter().any(is_own);
            is_busy.then_some("The last call has not answered yet.")
        }
    });
    let replay = move || {
        if let Some(tool) = tool.get() {
            let calling = tool.call(call.read_value().input().clone());
            chosen.set(None);
            spawn(Box::pin(async move { _ = calling.await }));
        }
    };
    view! { <Button label="Replay" obstacle on_press=replay /> }
}

/// A line for each value under `path` that was repaired or left out.
fn differences(path: &str, sent: &Value, repaired: Option<&Value>) -> Vec<String> {
    match (sent, repaired) {
        (Value::Object(fields), Some(Value::Object(repaired))) => {
            let dot = if path.is_empty() { "" } else { "." };
            let of_field = |(name, field): (&String, _)| {
                differences(&format!("{path}{dot}{name}"), field, repaired.get(name))
            };
            fields.iter().flat_map(of_field).collect()
        }
        (Value::Array(items), Some(Value::Array(repaired))) => {
            let of_item = |(index, item): (usize, _)| {
                differences(&format!("{path}[{index}]"), item, repaired.get(index))
            };
            items.iter().enumerate().flat_map(of_item).collect()
        }
        _ if Some(sent) == repaired => Vec::new(),
        _ => {
            let subject = if path.is_empty() { "input" } else { path };
            let repaired = repaired.map_or("left out".into(), Value::to_string);
            vec![format!("{subject}: {sent} → {repaired}")]
        }
    }
}
