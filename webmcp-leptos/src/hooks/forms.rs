use leptos::{html::ElementType, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::Node;

use super::door::{self, FormEngine};
use crate::{page::watch_while_on_page, platform::IN_BROWSER};

/// Turns every `form[toolname]` in the document into a tool, now and as forms come and go, until the
/// component's cleanup.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn Search() -> impl IntoView {
///     use_webmcp_forms();
///     view! {
///         <form toolname="search" tooldescription="Search the site" toolautosubmit action="/search">
///             <input name="q" toolparamdescription="Words to look for" />
///             <button>"Search"</button>
///         </form>
///     }
/// }
/// ```
///
/// # On the server
///
/// It does nothing. The attributes are in the HTML, so Chromium offers the form until hydration.
pub fn use_webmcp_forms() {
    if IN_BROWSER {
        watch_forms(Box::new(|| Some(document().into())));
    }
}

/// Like [`use_webmcp_forms`], for one element and what is inside it.
pub fn use_webmcp_forms_in<E>(node_ref: NodeRef<E>)
where
    E: ElementType<Output: JsCast + Clone> + 'static,
{
    watch_forms(Box::new(move || {
        Some(node_ref.try_get()??.unchecked_into())
    }));
}

fn watch_forms(root: Box<dyn Fn() -> Option<Node>>) {
    watch_while_on_page(Box::new(move || {
        if let (Some(engine), Some(root)) = (door::form_engine(), root()) {
            engine.watch_forms(root);
        }
    }));
}
