//! A form made from a schema. It checks nothing itself, so that the tool's own answer shows.

use leptos::{ev::SubmitEvent, prelude::*};
use serde_json::{Map, Value};

#[derive(Clone)]
struct Entry {
    name: String,
    is_text: bool,
    is_required: bool,
    typed: RwSignal<String>,
}

impl Entry {
    fn value(&self) -> Option<Value> {
        let typed = self.typed.get_untracked();
        if typed.is_empty() && !(self.is_text && self.is_required) {
            return None;
        }
        Some(
            serde_json::from_str(&typed)
                .ok()
                .filter(|_| !self.is_text)
                .unwrap_or(typed.into()),
        )
    }
}

#[component]
pub(super) fn InputForm(schema: Value, run: Callback<Value>) -> impl IntoView {
    let required = schema["required"].as_array().cloned().unwrap_or_default();
    let field = |(name, schema): (&String, &Value)| {
        let is_text = schema["type"] == "string" && schema.get("enum").is_none();
        let entry = Entry {
            name: name.clone(),
            is_text,
            is_required: required.iter().any(|known| known == name),
            typed: RwSignal::default(),
        };
        (
            entry.clone(),
            view! { <Field entry schema=schema.clone() /> },
        )
    };
    let (entries, fields): (Vec<_>, Vec<_>) = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(field)
        .unzip();
    let entries = StoredValue::new(entries);
    let from_fields = move || {
        Value::from(
            entries
                .read_value()
                .iter()
                .filter_map(|entry| Some((entry.name.clone(), entry.value()?)))
                .collect::<Map<_, _>>(),
        )
    };

    let (as_json, json, error) = (
        RwSignal::new(false),
        RwSignal::new(String::new()),
        RwSignal::new(None),
    );
    let toggle_json = move |event| {
        json.set(format!("{:#}", from_fields()));
        as_json.set(event_target_checked(&event));
    };
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let input = if as_json.get() {
            serde_json::from_str(&json.read())
        } else {
            Ok(from_fields())
        };
        error.set(
            input
                .map(|input| run.run(input))
                .err()
                .map(|cause| format!("That is not JSON: {cause}")),
        );
    };
    // Leptos's `delegation` would miss `submit` and `change`, which stay inside the panel's shadow root.
    // It leaves capturing listeners alone.
    view! {
        <form on:submit:capture=submit>
            <div class="fields" hidden=as_json>{fields}</div>
            <textarea aria-label="Input as JSON" rows="5" spellcheck="false" hidden=move || !as_json.get() bind:value=json></textarea>
            <div class="actions">
                <button class="primary">"Run"</button>
                <label class="inline"><input type="checkbox" on:input=toggle_json />"Edit as JSON"</label>
                <span class="error" role="alert">{error}</span>
            </div>
        </form>
    }
}

#[component]
fn Field(entry: Entry, schema: Value) -> impl IntoView {
    let Entry {
        name,
        is_required,
        typed,
        ..
    } = entry;
    let kind = schema["type"].as_str().unwrap_or("JSON").to_owned();
    let options = schema["enum"]
        .as_array()
        .cloned()
        .or((kind == "boolean").then(|| vec![true.into(), false.into()]));
    let option = |value: Value| view! { <option value=value.to_string()>{value.as_str().map_or_else(|| value.to_string(), Into::into)}</option> };
    let control = match (options, kind.as_str()) {
        (Some(options), _) => view! { <select on:input=move |event| typed.set(event_target_value(&event))><option value=""></option>{options.into_iter().map(option).collect_view()}</select> }.into_any(),
        (None, "string" | "integer" | "number") => view! { <input bind:value=typed /> }.into_any(),
        (None, _) => view! { <textarea rows="1" placeholder="JSON" spellcheck="false" bind:value=typed></textarea> }.into_any(),
    };
    view! {
        <label>
            <span><span class="name">{name}</span> " " <span class="note">{kind} {is_required.then_some(", required")}</span></span>
            {control}
            <span class="note">{schema["description"].as_str().map(str::to_owned)}</span>
        </label>
    }
}
