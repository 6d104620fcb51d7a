//! The changes to what a form shows that no mutation reports.

use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::HtmlFormElement;

use crate::platform::{Listener, invoke};

#[wasm_bindgen]
extern "C" {
    type ResizeObserver;

    #[wasm_bindgen(constructor)]
    fn new(callback: &Closure<dyn Fn()>) -> ResizeObserver;
}

/// Asks for a form to be read again, until dropped.
pub(super) struct Triggers {
    observer: ResizeObserver,
    _on_resize: Closure<dyn Fn()>,
    _listeners: [Listener; 3],
}

impl Triggers {
    pub(super) fn new(
        form: &HtmlFormElement,
        on_change: Rc<dyn Fn()>,
        on_resize: Box<dyn Fn()>,
    ) -> Self {
        // A field may fade in, or be revealed by a `:checked` rule.
        let listeners = ["animationend", "transitionend", "change"].map(|name| {
            let on_change = on_change.clone();
            Listener::new(form, name, move |_| on_change())
        });
        // The form's size changes when something around it shows or hides it.
        let on_resize = Closure::wrap(on_resize);
        let observer = ResizeObserver::new(&on_resize);
        invoke(&observer, "observe", form);
        Self {
            observer,
            _on_resize: on_resize,
            _listeners: listeners,
        }
    }
}

impl Drop for Triggers {
    fn drop(&mut self) {
        invoke(&self.observer, "disconnect", &JsValue::UNDEFINED);
    }
}
