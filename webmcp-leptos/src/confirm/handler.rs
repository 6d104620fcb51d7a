//! The app's own ways to put a question.

use std::{mem::DropGuard, rc::Rc};

use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::Prompt;
use crate::{
    page::Stack,
    platform::{current_owner, guarded, scoped},
};

/// It resolves to `None` if it crashes.
type Handler = dyn Fn(String) -> LocalBoxFuture<'static, Option<bool>>;

thread_local! {
    pub(super) static HANDLERS: Stack<Handler> = Stack::new();
}

/// Replaces the default dialog, page-wide, until the component's cleanup.
///
/// `handler` gets one message at a time and resolves to true to approve. Its future is dropped if
/// the question is withdrawn. It must itself make sure that a person answered;
/// [`use_confirm_prompt`] does that for you.
pub fn use_confirm_handler(handler: impl AsyncFn(String) -> bool + 'static) {
    let (owner, handler) = (current_owner(), Rc::new(handler));
    let in_scope = move |message| -> LocalBoxFuture<'static, _> {
        let (owner, handler) = (owner.clone(), handler.clone());
        Box::pin(
            async move { scoped(owner.as_ref(), guarded(async { handler(message).await })).await },
        )
    };
    Stack::hold(&HANDLERS, Rc::new(in_scope));
}

/// Replaces the default dialog with your own view of the open question, page-wide, until the
/// component's cleanup.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::use_confirm_prompt;
///
/// #[component]
/// fn ApprovalBar() -> impl IntoView {
///     let prompt = use_confirm_prompt();
///     move || {
///         let prompt = prompt.get()?;
///         let (message, denied) = (prompt.message().to_owned(), prompt.clone());
///         Some(view! {
///             <p role="alert">{message}</p>
///             <button on:click=move |_| denied.deny()>"No"</button>
///             <button on:click=move |click| prompt.allow(&click)>"Yes"</button>
///         })
///     }
/// }
/// ```
///
/// # On the server
///
/// There is never a question.
pub fn use_confirm_prompt() -> Signal<Option<Prompt>> {
    let open = RwSignal::new(None);
    use_confirm_handler(async move |message| {
        let (prompt, answer) = Prompt::new(message);
        let _shown = DropGuard::new(open, |open| _ = open.try_set(None));
        open.set(Some(prompt));
        answer.await == Ok(true)
    });
    open.into()
}
