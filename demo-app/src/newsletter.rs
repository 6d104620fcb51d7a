use leptos::prelude::*;
use webmcp_leptos::prelude::*;

#[server]
async fn subscribe(email: String) -> Result<String, ServerFnError> {
    if !email
        .rsplit('@')
        .next()
        .is_some_and(|domain| domain.contains('.'))
    {
        return Err(ServerFnError::new("That address has no domain."));
    }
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
    let outcome = move || {
        Some(
            action
                .value()
                .get()?
                .unwrap_or_else(|_| "Please check the address.".into()),
        )
    };
    view! {
        <ActionForm action attr:class="card" {..tool}>
            <h2>"Team news, every Friday"</h2>
            <div class="row bottom">
                <label>"Email" <input type="email" name="email" required autocomplete="email" /></label>
                <button>"Subscribe"</button>
            </div>
            <p role="status">{outcome}</p>
        </ActionForm>
    }
}
