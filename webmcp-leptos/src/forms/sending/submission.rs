//! Pressing a form's button, and seeing what the page's listeners do.

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement, HtmlFormElement};

use crate::{
    forms::{
        events::{listen_first, mark_as_agent_invoked},
        reading::Control,
    },
    platform::{Listener, ignore_rejection, invoke},
};

#[derive(Clone, Default)]
pub(super) struct Seen {
    pub(super) event: Option<Event>,
    /// What the page gave to `respondWith`.
    pub(super) response: Option<JsValue>,
    /// A script has collected the fields, as it would to send them.
    pub(super) was_read: bool,
}

/// Watches a form until dropped, as a page may check it first and submit it a little later.
pub(super) struct Submission {
    seen: Rc<RefCell<Seen>>,
    _listeners: [Listener; 2],
}

impl Submission {
    pub(super) fn watch(form: &HtmlFormElement) -> Self {
        let seen = Rc::new(RefCell::new(Seen::default()));
        let (submitted, read) = (seen.clone(), seen.clone());
        let on_submit = move |event: Event| {
            let responded = Rc::downgrade(&submitted);
            let respond = move |response| {
                if let Some(seen) = responded.upgrade() {
                    // It is awaited only a task later.
                    ignore_rejection(&response);
                    seen.borrow_mut().response = Some(response);
                }
            };
            mark_as_agent_invoked(&event, Box::new(respond));
            submitted.borrow_mut().event = Some(event);
        };
        let on_read = move |_| read.borrow_mut().was_read = true;
        let listeners = [
            listen_first(form, "submit", Box::new(on_submit)),
            listen_first(form, "formdata", Box::new(on_read)),
        ];
        Self {
            seen,
            _listeners: listeners,
        }
    }

    pub(super) fn seen(&self) -> Seen {
        self.seen.borrow().clone()
    }
}

impl Seen {
    /// Whether the browser itself sends the form.
    pub(super) fn is_left_to_browser(&self) -> bool {
        self.event
            .as_ref()
            .is_some_and(|event| !event.default_prevented())
    }
}

pub(super) fn press(form: &HtmlFormElement, button: Option<&Control>) {
    match button {
        // Its click handler may be what tells "Save draft" from "Publish".
        Some(button) => button.unchecked_ref::<HtmlElement>().click(),
        None => _ = invoke(form, "requestSubmit", &JsValue::UNDEFINED),
    }
}
