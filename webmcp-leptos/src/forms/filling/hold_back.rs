//! A form that sends itself on each change must not go out half filled, or against the user's will.

use js_sys::{Object, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlFormElement};

use crate::{
    forms::events::{define, listen_first},
    platform::{Listener, member},
};

/// Stops the form's submissions, and the page loads that scripts start, until dropped.
pub(super) struct HoldBack {
    form: HtmlFormElement,
    _listeners: (Listener, Option<Listener>),
}

impl HoldBack {
    pub(super) fn new(form: &HtmlFormElement) -> Self {
        let submissions = listen_first(form, "submit", Box::new(stop));
        // `form.submit()` fires no event, and may aim at another window.
        define(
            form,
            "submit",
            &Closure::<dyn Fn()>::new(|| {}).into_js_value(),
        );
        let navigation = member(&window(), "navigation").dyn_into().ok();
        let loads = navigation.map(|target| Listener::new(&target, "navigate", stop_page_load));
        Self {
            form: form.clone(),
            _listeners: (submissions, loads),
        }
    }
}

impl Drop for HoldBack {
    fn drop(&mut self) {
        _ = Reflect::delete_property(self.form.unchecked_ref::<Object>(), &"submit".into());
    }
}

fn stop(event: Event) {
    event.prevent_default();
    event.stop_immediate_propagation();
}

/// A router has changed the page by the time that it changes the address, so that is let through.
fn stop_page_load(event: Event) {
    let is_load = member(&member(&event, "destination"), "sameDocument") == false;
    if is_load && member(&event, "userInitiated") == false {
        stop(event);
    }
}
