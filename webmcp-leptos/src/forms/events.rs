//! Hearing a form's events, and giving them what Chromium's own form tools give them.

use js_sys::{Object, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget, HtmlFormElement};

use crate::platform::Listener;

/// Hears one of the form's events ahead of the page's own listeners.
pub(super) fn listen_first(
    form: &HtmlFormElement,
    name: &'static str,
    handler: Box<dyn Fn(Event)>,
) -> Listener {
    let (outermost, form) = (outermost(form), EventTarget::clone(form));
    Listener::capturing(&outermost, name, move |event| {
        if event.target().as_ref() == Some(&form) {
            handler(event);
        }
    })
}

pub(super) fn mark_as_agent_invoked(event: &Event, respond_with: Box<dyn Fn(JsValue)>) {
    define(event, "agentInvoked", &JsValue::TRUE);
    define(
        event,
        "respondWith",
        &Closure::wrap(respond_with).into_js_value(),
    );
}

/// Gives `target` a member of its own, which hides that of its class.
pub(super) fn define(target: &JsValue, name: &str, value: &JsValue) {
    let property = Object::new();
    _ = Reflect::set(&property, &"value".into(), value);
    _ = Reflect::set(&property, &"configurable".into(), &JsValue::TRUE);
    _ = Reflect::define_property(target.unchecked_ref::<Object>(), &name.into(), &property);
}

/// Where the form's events can be heard first.
pub(super) fn outermost(form: &HtmlFormElement) -> EventTarget {
    match form.get_root_node() {
        root if root == *document() => window().into(),
        root => root.into(),
    }
}
