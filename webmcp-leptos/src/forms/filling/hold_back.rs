//! A form that sends itself on each change must not go out half filled, or against the user's will.

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlFormElement};

use crate::{
    forms::events::{define, listen_first},
    page::LoadHold,
    platform::Listener,
};

/// Stops the form's submissions, and the page loads that scripts start, until dropped.
pub(super) struct HoldBack {
    form: HtmlFormElement,
    _submissions: Listener,
    _loads: LoadHold,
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
        Self {
            form: form.clone(),
            _submissions: submissions,
            _loads: LoadHold::new(),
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
