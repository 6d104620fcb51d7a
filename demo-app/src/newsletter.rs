use leptos::prelude::*;
use webmcp_leptos::prelude::*;

use crate::feedback::{Outcome, SendButton};

#[server]
async fn subscribe(email: String) -> Result<String, ServerFnError> {
    if !email
        .rsplit('@')
        .next()
        .is_some_and(|domain| domain.contains('.'))
    {
        return Err(ServerFnError::new(
            "That address needs a full domain, such as example.com.",
        ));
    }
    crate::feedback::thank_plain_post().await?;
    Ok(format!(
        "Thank you. A real club would now write to {email}."
    ))
}

/// An agent can send this form, and gets the server function's result.
#[component]
pub fn Newsletter() -> impl IntoView {
    let action = ServerAction::<Subscribe>::new();
    let tool = tool_form(
        "subscribe_to_newsletter",
        "Join the club's weekly newsletter",
    )
    .auto_submit()
    .answer_with(action);
    let forget_outcome = move |_| action.value().set(None);
    view! {
        <ActionForm {..tool} action attr:class="card" on:input=forget_outcome>
            <h2>"Team news, every Friday"</h2>
            <div class="row bottom">
                <label>"Email" <input type="email" name="email" required autocomplete="email" /></label>
                <SendButton pending=action.pending()>"Subscribe"</SendButton>
            </div>
            <Outcome pending=action.pending() result=action.value() />
        </ActionForm>
    }
}
