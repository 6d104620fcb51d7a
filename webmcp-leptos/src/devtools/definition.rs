//! What a tool says of itself, and where it stands.

use leptos::prelude::*;

use super::widgets::{Badge, Code};
use crate::{RegisteredTool, ToolStatus, checks::fix_for_failure};

#[component]
pub(super) fn Definition(tool: RegisteredTool, has_left: Signal<bool>) -> impl IntoView {
    let (status, hints) = (tool.status(), tool.annotations());
    let word = Signal::derive(move || {
        if has_left.get() {
            "gone"
        } else {
            status.read().as_str()
        }
    });
    let reason = move || reason(status.get()).filter(|_| !has_left.get());
    let hints = [
        (hints.read_only, "read-only"),
        (hints.untrusted_content, "untrusted content"),
        (hints.consequential, "consequential"),
        (hints.debugging, "debugging"),
    ];
    let origin = cfg!(debug_assertions).then(|| origin(&tool));
    view! {
        <div class="heading">
            <h2>{tool.name().to_owned()}</h2>
            <Badge word />
            {hints.map(|(is_set, word)| is_set.then(|| view! { <Badge word /> }))}
            <span class="note site push">{origin}</span>
        </div>
        {tool.title().map(|title| view! { <p><b>{title.to_owned()}</b></p> })}
        <p>{tool.description().to_owned()}</p>
        {move || reason().map(|reason| view! { <p class="note">{reason}</p> })}
    }
}

fn reason(status: ToolStatus) -> Option<String> {
    Some(match status {
        ToolStatus::Failed(reason) => format!("It failed: {reason}. {}", fix_for_failure(&reason)),
        ToolStatus::Shadowed => "A newer tool has this name.".into(),
        ToolStatus::Disabled => "It is turned off, or a required field has no choices.".into(),
        ToolStatus::Unsupported => "There is no host, so only the page can call it.".into(),
        ToolStatus::Pending | ToolStatus::Registered => return None,
    })
}

/// The app's line that defines the tool. One that the library made from data has none.
fn origin(tool: &RegisteredTool) -> String {
    let (library, _) = file!().rsplit_once("devtools").unwrap_or_default();
    match tool.defined_at().file().strip_prefix(library) {
        Some(module) if module.starts_with("manifest") => "From a manifest".into(),
        Some(module) if module.starts_with("forms") => "From a form's attributes".into(),
        _ => tool.defined_at().to_string(),
    }
}

#[component]
pub(super) fn Schemas(tool: RegisteredTool) -> impl IntoView {
    let output = tool.output_schema().map(|schema| format!("{schema:#}"));
    view! {
        <details>
            <summary>"Schema"</summary>
            <Code label="Input schema" text=format!("{:#}", tool.input_schema()) />
            {output.map(|text| view! { <Code label="Output schema" text /> })}
        </details>
    }
}
