//! Running one tool by hand.

use leptos::{html, prelude::*};
use serde_json::Value;
use web_sys::{HtmlInputElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    answer::{Answer, Progress},
    drafts::{Draft, Outcome},
    fields::fields,
    input::{Slot, completed},
    log::Log,
    widgets::Button,
};
use crate::{RegisteredTool, ToolStatus};

#[component]
pub(super) fn Runner(
    log: Log,
    tool: Signal<RegisteredTool>,
    draft: Draft,
    has_left: Signal<bool>,
    on_run: Callback<()>,
) -> impl IntoView {
    let schema = Memo::new(move |_| tool.read().input_schema().clone());
    let obstacle = Signal::derive(move || match tool.get().status().get() {
        _ if draft.is_running() => Some("The last call has not answered yet."),
        _ if has_left.get() => Some("The tool is no longer on the page."),
        ToolStatus::Failed(_) | ToolStatus::Disabled | ToolStatus::Shadowed => {
            Some("No agent can call this tool now.")
        }
        _ => None,
    });
    let run = move || {
        on_run.run(());
        let from_form = || Ok(completed(&schema.get(), draft.input.get()));
        match draft.json.get().map_or_else(from_form, |text| parse(&text)) {
            Ok(input) => draft.run(&tool.get(), input),
            Err(problem) => draft.outcome.set(Outcome::Problem(problem)),
        }
    };
    view! {
        <form>
            <Editor schema draft />
            <div class="actions run">
                <Button label="Run" obstacle on_press=run />
                <Show when=move || draft.is_running()>
                    <button type="button" on:click=move |_| draft.cancel()>"Cancel"</button>
                </Show>
                <JsonSwitch schema draft />
            </div>
        </form>
        <Report log tool draft />
    }
}

fn parse(text: &str) -> Result<Value, String> {
    serde_json::from_str(text).map_err(|cause| format!("That is not JSON: {cause}"))
}

#[component]
fn Editor(schema: Memo<Value>, draft: Draft) -> impl IntoView {
    let is_json = Memo::new(move |_| draft.json.read().is_some());
    let text_area = move || {
        view! {
            <textarea
                aria-label="Input as JSON"
                rows="5"
                spellcheck="false"
                prop:value=draft.json.get_untracked()
                on:input=move |event| draft.set_json(Some(event_target_value(&event)))
            ></textarea>
        }
    };
    // Only a new key makes new controls. Reused ones would keep what was chosen for other fields.
    view! {
        <Show when=move || !is_json.get() fallback=text_area>
            <For each=move || [schema.get()] key=Value::to_string let:schema>
                {fields(&schema, Slot::root(draft.input))}
            </For>
        </Show>
    }
}

/// Carries the input from the form to the JSON editor, and back if the form can show it.
#[component]
fn JsonSwitch(schema: Memo<Value>, draft: Draft) -> impl IntoView {
    let leave_json = move |text: String| match parse(&text)? {
        input @ Value::Object(_) => {
            draft.input.set(input);
            draft.set_json(None);
            Ok(())
        }
        _ => Err("The form can show only a JSON object.".to_owned()),
    };
    let switch = move |event| {
        let Some(text) = draft.json.get() else {
            let input = completed(&schema.get(), draft.input.get());
            return draft.set_json(Some(format!("{input:#}")));
        };
        if let Err(problem) = leave_json(text) {
            event_target::<HtmlInputElement>(&event).set_checked(true);
            if !draft.is_running() {
                draft.outcome.set(Outcome::Problem(problem));
            }
        }
    };
    view! {
        <label class="inline">
            <input type="checkbox" checked=draft.json.get_untracked().is_some() on:input=switch />
            "Edit as JSON"
        </label>
    }
}

/// The tool's open calls, whoever made them, and the outcome of the panel's own.
#[component]
fn Report(log: Log, tool: Signal<RegisteredTool>, draft: Draft) -> impl IntoView {
    let open_calls = move || {
        let calls = log.open.get().into_iter();
        let own = calls.filter(|call| call.tool() == tool.read().name());
        own.map(|call| view! { <Progress call /> }).collect_view()
    };
    let outcome = move || match draft.outcome.get() {
        Outcome::NotRun | Outcome::Running(_) => ().into_any(),
        Outcome::Problem(problem) => {
            view! { <p class="error" role="alert">{problem}</p> }.into_any()
        }
        Outcome::Answered(result) => {
            view! { <Answer label="What an agent gets" result /> }.into_any()
        }
    };
    let report = NodeRef::<html::Div>::new();
    let reveal = move || {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        if let Some(report) = report.try_get_untracked().flatten() {
            report.scroll_into_view_with_scroll_into_view_options(&options);
        }
    };
    let on_outcome = move || draft.outcome.track();
    Effect::watch(
        on_outcome,
        move |_, _, _| request_animation_frame(reveal),
        false,
    );
    view! { <div class="report" aria-live="polite" node_ref=report>{open_calls} {outcome}</div> }
}
