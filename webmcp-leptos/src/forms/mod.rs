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
mod settings;
mod submit;
mod visibility;
mod watcher;

pub use self::attributes::ToolAttributes;
pub(crate) use self::{
    settings::Settings,
    watcher::{add_scope, attach},
};

#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn in_document() -> impl Iterator<Item = web_sys::HtmlFormElement> {
    let forms = crate::platform::IN_BROWSER
        .then(|| leptos::prelude::document().query_selector_all("form").ok());
    node::elements(forms.flatten()).map(wasm_bindgen::JsCast::unchecked_into)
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
