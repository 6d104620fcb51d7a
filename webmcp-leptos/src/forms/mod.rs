//! Forms as tools, with one engine on every host.
//!
//! The server's HTML carries WebMCP's standard attributes. The running app parks `toolname`, which
//! ends the browser's own form tool, and registers the form like any other tool.

mod attributes;
mod constraints;
mod control;
mod definition;
mod field;
mod labels;
mod mark;
mod node;
mod problems;
mod reading;
mod request;
mod run;
mod submit;
mod tool_form;
mod visibility;
mod watcher;

use leptos::{html::ElementType, prelude::*};
use wasm_bindgen::JsCast;

pub use self::{
    attributes::ToolAttributes,
    tool_form::{ToolForm, tool_form},
};
use crate::page::runtime;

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
    if runtime::IN_BROWSER {
        runtime::watch(Box::new(|| watcher::add_scope(document().into())));
    }
}

/// Like [`use_webmcp_forms`], for one element and what is inside it.
pub fn use_webmcp_forms_in<E>(node_ref: NodeRef<E>)
where
    E: ElementType<Output: JsCast + Clone> + 'static,
{
    runtime::watch(Box::new(move || {
        if let Some(element) = node_ref.try_get().flatten() {
            watcher::add_scope(element.unchecked_into());
        }
    }));
}

#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn in_document() -> impl Iterator<Item = web_sys::HtmlFormElement> {
    let forms = runtime::IN_BROWSER.then(|| document().query_selector_all("form").ok());
    node::elements(forms.flatten()).map(JsCast::unchecked_into)
}

/// The names of the offered fields that the page has no words for.
#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn unlabelled_fields(
    form: &web_sys::HtmlFormElement,
) -> impl Iterator<Item = String> + use<> {
    let fields = reading::Reading::of(form).fields.into_iter();
    fields
        .filter(|field| field.description(&mut Default::default()).is_none())
        .map(|field| field.name)
}
