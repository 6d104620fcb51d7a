//! A call's answer, and its state until then.

use leptos::prelude::*;

use super::widgets::{Badge, Code, indented};
use crate::{CallStage, Caller, OpenCall, ToolError, ToolResult};

#[component]
pub(super) fn Answer(label: &'static str, result: ToolResult) -> impl IntoView {
    match result {
        Ok(output) => view! { <Code label text=indented(&output.to_wire()) /> }.into_any(),
        Err(error) => view! { <Failure label error /> }.into_any(),
    }
}

#[component]
fn Failure(label: &'static str, error: ToolError) -> impl IntoView {
    view! {
        <h3>{label}</h3>
        <div class="failure" role="group" aria-label=label>
            <Badge word=error.code().as_str() />
            {error.app_code().map(|code| view! { <span class="badge">{code.to_owned()}</span> })}
            <p>{error.full_text()}</p>
        </div>
        <details>
            <summary>"As JSON"</summary>
            <Code label="Error as JSON" text=indented(&error.to_wire()) />
        </details>
    }
}

#[component]
pub(super) fn Progress(call: OpenCall) -> impl IntoView {
    let activity = match (call.stage(), call.progress()) {
        (CallStage::Waiting, _) => "Waiting for middleware or for its turn",
        (CallStage::Confirming, _) => "Asking the user",
        (CallStage::Running, progress) => progress.unwrap_or("The handler is at work"),
    };
    let text = format!(" From {} · {activity}", who(call.caller()));
    view! { <p class="progress"><Badge word=call.stage().as_str() /> {text}</p> }
}

pub(super) fn who(caller: Caller) -> &'static str {
    match caller {
        Caller::Agent => "an agent",
        _ => "the page",
    }
}
