//! A form made from a schema. It checks nothing itself, so that the tool's own answer shows.
//!
//! It shows all that will be sent, also a value that the schema does not allow, or no longer does.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::input::{Slot, is_required, properties};
use crate::json::plain_text;

pub(super) fn fields(schema: &Value, place: Slot) -> AnyView {
    let known = properties(schema).map(|(name, field)| {
        let kind = field["type"].as_str().unwrap_or("JSON");
        let need = if is_required(schema, name) {
            ", required"
        } else {
            ""
        };
        field_view(name, format!("{kind}{need}"), field, place.field(name))
    });
    let held = place.get().unwrap_or_default();
    let names = held.as_object().into_iter().flat_map(|held| held.keys());
    let unknown = names
        .filter(|name| schema["properties"].get(name).is_none())
        .map(|name| {
            field_view(
                name,
                "not in the schema".into(),
                &json!({}),
                place.field(name),
            )
        });
    view! { <div class="fields">{known.chain(unknown).collect_view()}</div> }.into_any()
}

fn field_view(name: &str, kind: String, schema: &Value, place: Slot) -> AnyView {
    let heading = view! {
        <span><span class="name">{name.to_owned()}</span> " " <span class="note">{kind}</span></span>
    };
    let description = schema["description"].as_str().map(str::to_owned);
    let note = view! { <span class="note">{description}</span> };
    match group(schema, place) {
        Some(group) => {
            view! { <fieldset><legend>{heading}</legend> {group} {note}</fieldset> }.into_any()
        }
        None => view! { <label>{heading} {control(schema, place)} {note}</label> }.into_any(),
    }
}

/// Several controls, for a nested object or a list of choices.
fn group(schema: &Value, place: Slot) -> Option<AnyView> {
    let held = place.get();
    if properties(schema).next().is_some() && held.as_ref().is_none_or(Value::is_object) {
        return Some(fields(schema, place));
    }
    let choices = schema["items"]["enum"].as_array()?.clone();
    let is_list = held.as_ref().is_none_or(Value::is_array);
    is_list.then(|| view! { <Checkboxes choices place /> }.into_any())
}

fn control(schema: &Value, place: Slot) -> AnyView {
    let kind = schema["type"].as_str().unwrap_or_default();
    let booleans = (kind == "boolean").then(|| vec![true.into(), false.into()]);
    if let Some(choices) = schema["enum"].as_array().cloned().or(booleans) {
        return view! { <Select choices place /> }.into_any();
    }
    let is_text = kind == "string";
    let show = |held: Value| {
        if is_text {
            plain_text(&held)
        } else {
            held.to_string()
        }
    };
    let shown = place.get().map(show).unwrap_or_default();
    let store = move |event| place.set(read(event_target_value(&event), is_text));
    match kind {
        "string" | "integer" | "number" => view! { <input prop:value=shown on:input=store /> }.into_any(),
        _ => view! {
            <textarea rows="1" placeholder="JSON" spellcheck="false" prop:value=shown on:input=store></textarea>
        }
        .into_any(),
    }
}

/// What is not JSON is sent as text, as an agent's mistake would be.
fn read(typed: String, is_text: bool) -> Option<Value> {
    if typed.is_empty() {
        return None;
    }
    let parsed = serde_json::from_str(&typed).ok().filter(|_| !is_text);
    Some(parsed.unwrap_or(typed.into()))
}

fn including(mut choices: Vec<Value>, held: &[Value]) -> Vec<Value> {
    for value in held {
        if !choices.contains(value) {
            choices.push(value.clone());
        }
    }
    choices
}

#[component]
fn Select(choices: Vec<Value>, place: Slot) -> impl IntoView {
    let held = place.get();
    let choices = including(choices, held.as_slice());
    let option = |choice: &Value| {
        let is_held = held.as_ref() == Some(choice);
        view! { <option value=choice.to_string() selected=is_held>{plain_text(choice)}</option> }
    };
    view! {
        <select on:input=move |event| place.set(read(event_target_value(&event), false))>
            <option value=""></option>
            {choices.iter().map(option).collect_view()}
        </select>
    }
}

#[component]
fn Checkboxes(choices: Vec<Value>, place: Slot) -> impl IntoView {
    let ticked = move || {
        place
            .get()
            .and_then(|held| held.as_array().cloned())
            .unwrap_or_default()
    };
    let checkbox = move |choice: Value| {
        let (label, is_ticked) = (plain_text(&choice), ticked().contains(&choice));
        let toggle = move |event| {
            let mut list = ticked();
            list.retain(|other| *other != choice);
            list.extend(event_target_checked(&event).then(|| choice.clone()));
            place.set((!list.is_empty()).then(|| list.into()));
        };
        view! {
            <label class="inline"><input type="checkbox" checked=is_ticked on:input=toggle />{label}</label>
        }
    };
    let choices = including(choices, &ticked());
    view! { <div class="actions">{choices.into_iter().map(checkbox).collect_view()}</div> }
}
