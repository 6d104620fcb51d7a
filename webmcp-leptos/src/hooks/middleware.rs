use std::{rc::Rc, sync::Arc};

use send_wrapper::SendWrapper;

use crate::{
    call::{Middleware, Next, ToolCall},
    page::{Stack, open_calls::MIDDLEWARE},
    platform::{current_owner, scoped},
    tool::ToolResult,
};

/// Wraps every call of every tool on the page, until the component's cleanup.
///
/// It runs after validation and before confirm, so it can refuse before the user is asked. It sees
/// the outcome and may change it. Of several, the one declared first is the outermost.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn Policy(is_admin: Signal<bool>) -> impl IntoView {
///     use_tool_middleware(async move |call, next| {
///         if !call.annotations().read_only && !is_admin.get() {
///             return Err(ToolError::failed("Ask an administrator."));
///         }
///         next.run().await
///     });
/// }
/// ```
///
/// # On the server
///
/// It never runs. Tools that are served over HTTP have `ToolRouter::middleware`.
pub fn use_tool_middleware(middleware: impl AsyncFn(ToolCall, Next) -> ToolResult + 'static) {
    let layer = SendWrapper::new((current_owner(), Rc::new(middleware)));
    let erased: Middleware = Arc::new(move |call, next| {
        let (owner, middleware) = (*layer).clone();
        Box::pin(SendWrapper::new(async move {
            scoped(owner.as_ref(), async { middleware(call, next).await }).await
        }))
    });
    Stack::hold(&MIDDLEWARE, Rc::new(erased));
}
