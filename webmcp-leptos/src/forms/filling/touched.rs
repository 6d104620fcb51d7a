//! The fields that the user works on while a form is filled. They are the user's from then on.

use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, HtmlFormElement};

use crate::{
    forms::{
        events::outermost,
        node::{contains, is},
        reading::{Field, Kind},
    },
    platform::{Listener, member},
};

/// Collects what a person's events in a form are aimed at, until dropped.
pub(crate) struct Touched {
    targets: Rc<RefCell<Vec<Element>>>,
    _listeners: [Listener; 4],
}

impl Touched {
    pub(crate) fn watch(form: &HtmlFormElement) -> Self {
        let targets = Rc::new(RefCell::new(Vec::new()));
        let listeners = ["click", "keydown", "beforeinput", "change"].map(|name| {
            let (watched, targets) = (form.clone(), targets.clone());
            Listener::capturing(&outermost(form), name, move |event| {
                targets
                    .borrow_mut()
                    .extend(persons_target(&event, name, &watched));
            })
        });
        Self {
            targets,
            _listeners: listeners,
        }
    }

    pub(super) fn includes(&self, field: &Field) -> bool {
        // Nothing tells which widget a bound field's is.
        let may_be_its_widget = |target: &Element| {
            matches!(field.kind, Kind::Bound(_))
                && !is(target, "input[name], select[name], textarea[name]")
        };
        let is_its_control =
            |target: &Element| field.controls.iter().any(|control| **control == *target);
        let targets = self.targets.borrow();
        targets
            .iter()
            .any(|target| is_its_control(target) || may_be_its_widget(target))
    }
}

fn persons_target(event: &Event, name: &str, form: &HtmlFormElement) -> Option<Element> {
    let target: Element = event
        .target()
        .filter(|_| event.is_trusted())?
        .dyn_into()
        .ok()?;
    // The browser vouches for the change that a script's click makes, too.
    let may_be_ours = name == "change" && is(&target, "[type=checkbox], [type=radio]");
    let belongs = contains(form, &target) || member(&target, "form") == JsValue::from(form);
    (belongs && !may_be_ours).then_some(target)
}
