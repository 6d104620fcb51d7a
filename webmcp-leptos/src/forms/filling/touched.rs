//! The fields that the user works on while a form is filled. They are the user's from then on.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use leptos::prelude::window;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlFormElement};

use crate::{
    forms::{
        binding::Binding,
        events::outermost,
        node::{contains, is},
        reading::{Field, Kind, Reading},
    },
    page::is_persons,
    platform::{Listener, member},
};

const EVENTS: [&str; 5] = ["pointerdown", "click", "keydown", "beforeinput", "change"];

/// Follows a person's events until dropped.
pub(crate) struct Touched {
    seen: Rc<RefCell<Seen>>,
    _listeners: Vec<Listener>,
}

#[derive(Default)]
struct Seen {
    /// What the events in the form were aimed at.
    targets: Vec<Element>,
    /// What the bound fields held as each event began, wherever it was. A widget's popup is often
    /// outside the form.
    held: Vec<(Arc<Binding>, Option<Value>)>,
}

impl Touched {
    pub(crate) fn watch(reading: &Reading) -> Self {
        let (seen, mut listeners) = (Rc::<RefCell<Seen>>::default(), Vec::new());
        for name in EVENTS {
            let (form, in_form) = (reading.form.clone(), seen.clone());
            listeners.push(Listener::capturing(&outermost(&form), name, move |event| {
                let target = persons_target(&event).filter(|target| belongs(target, &form));
                in_form.borrow_mut().targets.extend(target);
            }));
            let (bindings, anywhere) = (reading.settings.bindings.clone(), seen.clone());
            listeners.push(Listener::capturing(&window(), name, move |event| {
                if !is_persons(&event) {
                    return;
                }
                for binding in &bindings {
                    let held = (binding.clone(), (binding.read)());
                    anywhere.borrow_mut().held.push(held);
                }
            }));
        }
        Self {
            seen,
            _listeners: listeners,
        }
    }

    pub(super) fn includes(&self, field: &Field) -> bool {
        let seen = self.seen.borrow();
        let is_its_control =
            |target: &Element| field.controls.iter().any(|control| **control == *target);
        if seen.targets.iter().any(is_its_control) {
            return true;
        }
        let Kind::Bound(binding) = &field.kind else {
            return false;
        };
        // Nothing tells which widget a bound field's is.
        let may_be_its_widget = |target| !is_named_control(target);
        let now = (binding.read)();
        let has_changed_since =
            |(other, held): &(Arc<Binding>, _)| Arc::ptr_eq(other, binding) && *held != now;
        seen.targets.iter().any(may_be_its_widget) || seen.held.iter().any(has_changed_since)
    }
}

fn is_named_control(element: &Element) -> bool {
    is(element, "input[name], select[name], textarea[name]")
}

fn belongs(element: &Element, form: &HtmlFormElement) -> bool {
    contains(form, element) || member(element, "form") == JsValue::from(form)
}

fn persons_target(event: &Event) -> Option<Element> {
    let target = event.target().filter(|_| is_persons(event))?;
    target.dyn_into().ok()
}
