//! A form that sends itself on each change must not go out half filled, or against the user's will.

use std::{cell::RefCell, rc::Rc};

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlFormElement};

use crate::{
    forms::events::{define, listen_first},
    page::{GestureWatch, LoadHold, is_person_acting, is_sent_by_person},
    platform::{Listener, invoke},
};

/// Stops the form's submissions, and the page loads that scripts start, until dropped or until the
/// user sends the form.
pub(super) struct HoldBack {
    hold: Rc<RefCell<Option<Hold>>>,
    _submissions: Listener,
    _gestures: GestureWatch,
}

struct Hold {
    form: HtmlFormElement,
    _loads: LoadHold,
}

impl HoldBack {
    pub(super) fn new(form: &HtmlFormElement) -> Self {
        let hold = Rc::new(RefCell::new(Some(Hold {
            form: form.clone(),
            _loads: LoadHold::new(),
        })));
        let held = hold.clone();
        let on_submit = move |event: Event| {
            if is_sent_by_person(&event) {
                held.take();
            } else if held.borrow().is_some() {
                event.prevent_default();
                event.stop_immediate_propagation();
            }
        };
        // `form.submit()` fires no event, and may aim at another window.
        let (held, own_form) = (Rc::downgrade(&hold), form.clone());
        let submit = Closure::<dyn Fn()>::new(move || {
            if is_person_acting() && held.upgrade().and_then(|held| held.take()).is_some() {
                invoke(&own_form, "submit", &JsValue::UNDEFINED);
            }
        });
        define(form, "submit", &submit.into_js_value());
        Self {
            hold,
            _submissions: listen_first(form, "submit", Box::new(on_submit)),
            _gestures: GestureWatch::new(),
        }
    }

    pub(super) fn was_sent_by_user(&self) -> bool {
        self.hold.borrow().is_none()
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        _ = Reflect::delete_property(self.form.unchecked_ref::<Object>(), &"submit".into());
    }
}
