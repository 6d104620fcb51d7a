use leptos::prelude::*;
use webmcp_leptos::prelude::*;

use crate::feedback::{Outcome, SendButton};

#[server]
async fn send_message(
    name: String,
    email: String,
    topic: String,
    message: String,
) -> Result<String, ServerFnError> {
    let words = message.split_whitespace().count();
    crate::feedback::thank_plain_post().await?;
    Ok(format!(
        "Thank you, {name}. A real club would answer your {words} words on {topic} at {email}."
    ))
}

/// Without `auto_submit`, an agent can fill this in but only the visitor can send it.
#[component]
pub fn Contact() -> impl IntoView {
    let action = ServerAction::<SendMessage>::new();
    let forget_outcome = move |_| action.value().set(None);
    view! {
        <ActionForm {..tool_form("draft_message", "Write a message to the club for the visitor to send")} action attr:class="card" on:input=forget_outcome>
            <h2>"Still stuck? Write to us"</h2>
            <div class="row">
                <label>"Name" <input name="name" required autocomplete="name" /></label>
                <label>"Email" <input type="email" name="email" required autocomplete="email" /></label>
            </div>
            <label>
                "Topic"
                <select name="topic">
                    <option value="orders">"An order"</option>
                    <option value="tickets">"Tickets"</option>
                    <option value="access">"Accessibility"</option>
                </select>
            </label>
            <label>"Message" <textarea name="message" rows="4" required maxlength="2000"></textarea></label>
            <SendButton pending=action.pending()>"Send"</SendButton>
            <Outcome pending=action.pending() result=action.value() />
        </ActionForm>
    }
}
