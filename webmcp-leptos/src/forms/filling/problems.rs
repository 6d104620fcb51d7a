//! What the browser and the page hold against a filled form, in words that quote nothing of the user's.

use std::cell::LazyCell;

use serde_json::Value;
use web_sys::Element;

use super::{asked::Asked, read_back::with_choices, users_values::UsersValues};
use crate::{
    forms::{
        node::{is, listed_elements},
        reading::{Control, Field, Kind, Labels, Reading, is_blank, known_as},
    },
    json::object,
};

/// What keeps a form from being sent.
#[derive(Default)]
pub(crate) struct Problems {
    /// The keys of required fields that are empty, with what to say of each.
    pub(crate) missing: Vec<(String, String)>,
    pub(crate) invalid: Vec<(String, String)>,
    /// The labels of what only the user can put right.
    pub(crate) for_user: Vec<String>,
}

impl Problems {
    /// Without `validates`, as under `novalidate`, only what is required counts.
    pub(crate) fn of(reading: &Reading, asked: &Asked, validates: bool) -> Self {
        let mut problems = Self::default();
        let users = LazyCell::new(|| UsersValues::of(reading, asked));
        for field in &reading.fields {
            let invalid = field.controls.iter().find(|control| control.is_invalid());
            if is_missing(field) {
                problems
                    .missing
                    .push((field.key.clone(), with_choices(field, "is required")));
            } else if let Some(control) = invalid.filter(|_| validates) {
                let message = validation_message(control, asked.names(&field.name));
                problems
                    .invalid
                    .push((field.key.clone(), users.cut_from(&message)));
            }
        }
        let withheld = reading
            .withheld
            .iter()
            .filter(|control| needs_user(control, validates));
        let custom = listed_elements(&reading.form).filter(is_unfinished_custom_element);
        let unfinished = withheld
            .map(|control| Element::clone(control))
            .chain(custom);
        problems.for_user = unfinished.map(|element| known_as(&element)).collect();
        problems.for_user.dedup();
        problems
    }

    /// Adds what there is to a fill's answer.
    pub(crate) fn report(self, answer: &mut Value) {
        if !self.missing.is_empty() {
            answer["missing"] = self.missing.into_iter().map(|(key, _)| key).collect();
        }
        if !self.invalid.is_empty() {
            answer["invalid"] = object(
                self.invalid
                    .into_iter()
                    .map(|(key, text)| (key, text.into())),
            );
        }
        if !self.for_user.is_empty() {
            answer["user_must_complete"] = self.for_user.into();
        }
    }
}

fn is_missing(field: &Field) -> bool {
    let is_empty =
        |control: &Control| control.will_validate() && control.validity().value_missing();
    match field.kind {
        Kind::Bound(_) => {
            let is_required = field
                .controls
                .iter()
                .any(|control| is(control, "[required]:enabled"));
            is_required && is_blank(&field.value())
        }
        _ => field.controls.iter().any(is_empty),
    }
}

/// The browser's own messages quote parts of the value.
fn validation_message(control: &Control, is_asked: bool) -> String {
    if is_asked || control.validity().custom_error() {
        control.validation_message()
    } else {
        "holds a value that is not valid".into()
    }
}

fn needs_user(control: &Control, validates: bool) -> bool {
    // HTML does not check a read-only control, which is how date pickers keep people from typing.
    let is_empty_picker = is(control, "[required][readonly]:enabled") && control.value().is_empty();
    is_empty_picker || (control.is_invalid() && (validates || control.validity().value_missing()))
}

fn is_unfinished_custom_element(element: &Element) -> bool {
    is(
        element,
        ":invalid:not(input, select, textarea, button, fieldset)",
    )
}

/// The page's own message for each control that it marks as invalid, by key or by label.
pub(crate) fn page_complaints(reading: &Reading, asked: &Asked) -> Vec<(String, String)> {
    let users = LazyCell::new(|| UsersValues::of(reading, asked));
    let is_marked = |control: &&Control| is(control, "[aria-invalid=true]");
    let message = |control: &Control| {
        let mut relations = ["aria-errormessage", "aria-describedby"].into_iter();
        let text = relations.find_map(|relation| Labels::default().referenced(control, relation));
        users.cut_from(&text.unwrap_or("is not valid".into()))
    };
    let mut complaints = Vec::new();
    for field in &reading.fields {
        let marked = field.controls.iter().find(is_marked);
        complaints.extend(marked.map(|control| (field.key.clone(), message(control))));
    }
    for control in reading.withheld.iter().filter(is_marked) {
        complaints.push((known_as(control), message(control)));
    }
    complaints
}
