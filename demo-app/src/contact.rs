use leptos::prelude::*;
use webmcp_leptos::prelude::*;

#[server]
async fn send_message(
    name: String,
    email: String,
    topic: String,
    message: String,
) -> Result<String, ServerFnError> {
    let words = message.split_whitespace().count();
    Ok(format!(
        "Thank you, {name}. A real club would answer your {words} words on {topic} at {email}."
    ))
}

/// Without `auto_submit`, an agent can fill this in but only the visitor can send it.
#[component]
pub fn Contact() -> impl IntoView {
    let action = ServerAction::<SendMessage>::new();
    let outcome = move || {
        Some(
            action
                .value()
                .get()?
                .unwrap_or_else(|_| "That could not be sent.".into()),
        )
    };
    view! {
        <ActionForm action attr:class="card" {..tool_form("draft_message", "Write a message to the club for the visitor to send")}>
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
            <button>"Send"</button>
            <p role="status">{outcome}</p>
        </ActionForm>
    }
}
