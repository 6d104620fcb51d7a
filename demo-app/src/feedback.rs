//! What the site's forms share: sending once, and saying what happened.

use leptos::{ev::MouseEvent, prelude::*};
use leptos_meta::Title;

pub const UNREACHABLE: &str =
    "The club could not be reached. Check your connection, and try again.";

/// A server function's own refusal is written for the visitor. Any other error is not their fault.
pub fn explain(error: &ServerFnError) -> String {
    match error {
        ServerFnError::ServerError(refusal) => refusal.clone(),
        _ => UNREACHABLE.into(),
    }
}

/// A submit button that sends once, however it is clicked.
#[component]
pub fn SendButton(pending: Memo<bool>, children: Children) -> impl IntoView {
    let ignore_repeats = move |click: MouseEvent| {
        // A quick server answers between the two clicks of a double click, so `pending` is not enough.
        if pending.get() || click.detail() > 1 {
            click.prevent_default();
        }
    };
    // Unlike `disabled`, this leaves the keyboard's focus on the button.
    let is_busy = move || pending.get().then_some("true");
    view! { <button aria-disabled=is_busy on:click=ignore_repeats>{children()}</button> }
}

/// How a form's last submission went.
#[component]
pub fn Outcome(
    pending: Memo<bool>,
    #[prop(into)] result: Signal<Option<Result<String, ServerFnError>>>,
) -> impl IntoView {
    let text = move || match result.get() {
        _ if pending.get() => Some("Sending…".into()),
        Some(Ok(receipt)) => Some(receipt),
        Some(Err(error)) => Some(explain(&error)),
        None => None,
    };
    let has_failed = move || !pending.get() && matches!(result.get(), Some(Err(_)));
    view! { <p role="status" class:error=has_failed>{text}</p> }
}

/// Before hydration the browser posts a form itself, and Leptos sends it back to the same page with
/// no word of success. This sends it to [`Thanks`] instead.
#[cfg(feature = "ssr")]
pub async fn thank_plain_post() -> Result<(), ServerFnError> {
    let headers: axum::http::HeaderMap = leptos_axum::extract().await?;
    let accepted = headers.get("accept").and_then(|types| types.to_str().ok());
    if accepted.is_some_and(|types| types.contains("text/html")) {
        leptos_axum::redirect("/thanks");
    }
    Ok(())
}

#[component]
pub fn Thanks() -> impl IntoView {
    view! {
        <Title text="Thank you" />
        <h1>"Thank you"</h1>
        <p class="muted">"Your form was sent. A real club would now write to you."</p>
    }
}
