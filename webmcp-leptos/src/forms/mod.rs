//! Forms as tools, with one engine on every host.
//!
//! The server's HTML carries the attributes of Chromium's own form tools. The running app takes the
//! form over, and registers it like any other tool. A [call] reads the form, fills it, reads it
//! back, and only then sends it.

// The front, which every visitor loads.
mod attributes;
#[cfg_attr(not(feature = "schemars"), allow(dead_code))]
mod binding;
mod node;
mod settings;
mod values;

// The engine. Each uses only those above it.
mod events;

mod reading;

mod filling;

mod sending;

mod call;

mod takeover;

#[cfg(feature = "schemars")]
pub(crate) use self::binding::Binding;
pub use self::{
    attributes::ToolAttributes,
    values::{FormValue, FormValues},
};
pub(crate) use self::{
    node::{has_form_tools, put_attribute},
    settings::Settings,
    takeover::{add_scope, attach},
};

#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn in_document() -> impl Iterator<Item = web_sys::HtmlFormElement> {
    let forms = crate::platform::IN_BROWSER
        .then(|| leptos::prelude::document().query_selector_all("form").ok());
    node::elements(forms.flatten()).map(wasm_bindgen::JsCast::unchecked_into)
}

/// The keys of the offered fields that the page has no words for.
#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn unlabelled_fields(
    form: &web_sys::HtmlFormElement,
) -> impl Iterator<Item = String> + use<> {
    let fields = takeover::read(form).fields.into_iter();
    fields
        .filter(|field| field.description(&mut Default::default()).is_none())
        .map(|field| field.key)
}

/// The labels of the controls that a person can use and an agent cannot. `.field` offers them.
#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) fn left_out_controls(form: &web_sys::HtmlFormElement) -> Vec<String> {
    takeover::read(form).left_out()
}
