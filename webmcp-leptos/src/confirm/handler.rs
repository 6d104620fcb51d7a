//! Who shows a question: the app's newest handler, or else the default dialog.

use std::rc::Rc;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::{ConfirmOptions, Prompt, dialog};
use crate::page::{Stack, runtime, wait};

type Handler = dyn Fn(String) -> LocalBoxFuture<'static, bool>;

thread_local! {
    static HANDLERS: Stack<Handler> = const { Stack::new() };
}

/// Replaces the default dialog, page-wide, until the component's cleanup.
///
/// `handler` gets one message at a time and resolves to true to approve. Its future is dropped if
/// the question is withdrawn. It must itself make sure that a person answered;
/// [`use_confirm_prompt`] does that for you.
pub fn use_confirm_handler(handler: impl AsyncFn(String) -> bool + 'static) {
    let (owner, handler) = (runtime::current_owner(), Rc::new(handler));
    let in_scope = move |message| -> LocalBoxFuture<'static, bool> {
        let (owner, handler) = (owner.clone(), handler.clone());
        Box::pin(
            async move { runtime::scoped(owner.as_ref(), async { handler(message).await }).await },
        )
    };
    Stack::hold(&HANDLERS, Rc::new(in_scope), wait::changed);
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
    struct Shown(RwSignal<Option<Prompt>>);

    impl Drop for Shown {
        fn drop(&mut self) {
            self.0.try_set(None);
        }
    }

    let open = RwSignal::new(None);
    use_confirm_handler(async move |message| {
        let (prompt, _shown) = (Prompt::new(message), Shown(open));
        open.set(Some(prompt.clone()));
        prompt.answer().await
    });
    open.into()
}

/// The user's answer, or `None` if the question cannot be shown.
pub(super) async fn present(message: &str, options: &ConfirmOptions) -> Option<bool> {
    while let Some(handler) = HANDLERS.with(Stack::entries).pop() {
        // If its component leaves, the question passes to whoever is next.
        let is_mounted = || {
            HANDLERS
                .with(Stack::entries)
                .iter()
                .any(|other| Rc::ptr_eq(other, &handler))
        };
        let unmounted = wait::until(|| (!is_mounted()).then_some(()));
        if let Ok(allowed) = wait::unless(unmounted, handler(message.into())).await {
            return Some(allowed);
        }
    }
    if !runtime::IN_BROWSER {
        return None;
    }
    let prompt = Prompt::new(message.into());
    let _dialog = dialog::Dialog::open(&prompt, options).ok()?;
    Some(prompt.answer().await)
}
