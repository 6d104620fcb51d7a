//! Telling what a person sets off from what a call does, as the browser vouches for both.

use std::cell::RefCell;

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::Event;

use crate::platform::{Listener, invoke, member, next_task, spawn};

/// A person's click, key press or change.
struct Gesture {
    event: Event,
    /// The innermost element, which may be in a shadow tree.
    target: JsValue,
}

thread_local! {
    /// It is kept until the next task, by when the browser has done what it does by default.
    static LATEST: RefCell<Option<Gesture>> = const { RefCell::new(None) };
}

/// Follows a person's gestures until dropped.
pub(crate) struct GestureWatch {
    _listeners: [Listener; 4],
}

impl GestureWatch {
    pub(crate) fn new() -> Self {
        let names = ["click", "keydown", "keypress", "change"];
        let _listeners = names.map(|name| Listener::capturing(&window(), name, note));
        Self { _listeners }
    }
}

/// Whether a person caused `event`.
pub(crate) fn is_persons(event: &Event) -> bool {
    if !event.is_trusted() {
        return false;
    }
    let target = innermost_target(event);
    // A script's click on a checkbox causes a trusted change too.
    let is_toggle = member(&target, "type") == "checkbox" || member(&target, "type") == "radio";
    let may_be_a_scripts = event.type_() == "change" && is_toggle;
    !may_be_a_scripts || latest_is(|click| click.target == target)
}

fn innermost_target(event: &Event) -> JsValue {
    let path = invoke(event, "composedPath", &JsValue::UNDEFINED);
    member(&path.unwrap_or_default(), "0")
}

fn note(event: Event) {
    if !is_persons(&event) {
        return;
    }
    let (noted, target) = (event.clone(), innermost_target(&event));
    LATEST.set(Some(Gesture { event, target }));
    spawn(Box::pin(async move {
        next_task().await;
        LATEST.with_borrow_mut(|latest| latest.take_if(|latest| latest.event == noted));
    }));
}

fn latest_is(test: impl FnOnce(&Gesture) -> bool) -> bool {
    LATEST.with_borrow(|latest| latest.as_ref().is_some_and(test))
}

/// Whether the page is handling a person's gesture right now.
pub(crate) fn is_person_acting() -> bool {
    latest_is(|gesture| member(&gesture.event, "eventPhase") != Event::NONE)
}

/// Whether a person caused `submit`, through the page's handler or by the browser's default.
pub(crate) fn is_sent_by_person(submit: &Event) -> bool {
    let by_default = |gesture: &Gesture| {
        let is_on_button = invoke(&member(submit, "submitter"), "contains", &gesture.target);
        let is_in_form = member(&gesture.target, "form") == member(submit, "target");
        is_on_button.is_some_and(|is_on_button| is_on_button.is_truthy())
            || (is_in_form && member(&gesture.event, "key") == "Enter")
    };
    is_person_acting() || latest_is(by_default)
}
