use serde_json::Value;

use super::{control::Control, labels::Labels, node::attribute, reading::Reading};
use crate::{json::object, tool::ToolError};

/// What keeps a form from being sent.
#[derive(Default)]
pub(super) struct Problems {
    /// Each field, its message, and whether it is merely empty.
    invalid: Vec<(String, String, bool)>,
    /// The labels of withheld controls, and whether each is required and empty. Their messages could quote a value.
    for_user: Vec<(String, bool)>,
}

impl Problems {
    pub(super) fn of(reading: &Reading) -> Self {
        let is_invalid =
            |control: &&Control| control.will_validate() && !control.validity().valid();
        let mut problems = Self::default();
        for field in &reading.fields {
            if let Some(control) = field.controls.iter().find(is_invalid) {
                problems.invalid.push((
                    field.name.clone(),
                    control.validation_message(),
                    control.validity().value_missing(),
                ));
            }
        }
        for control in reading.withheld.iter().filter(is_invalid) {
            let label = Labels::default()
                .name(control)
                .or_else(|| attribute(control, "name"))
                .unwrap_or("a field".into());
            problems
                .for_user
                .push((label, control.validity().value_missing()));
        }
        problems
    }

    pub(super) fn report(self, filled: Value) -> Value {
        let note = "Nothing was sent. The user can review the form and send it.";
        let mut report = object([
            ("status", "filled".into()),
            ("note", note.into()),
            ("filled", filled),
        ]);
        let (missing, invalid): (Vec<_>, Vec<_>) = self
            .invalid
            .into_iter()
            .partition(|(_, _, is_empty)| *is_empty);
        if !missing.is_empty() {
            report["missing"] = missing.into_iter().map(|(name, ..)| name).collect();
        }
        for (name, message, _) in invalid {
            report["invalid"][name] = message.into();
        }
        if !self.for_user.is_empty() {
            report["user_must_complete"] =
                self.for_user.into_iter().map(|(label, _)| label).collect();
        }
        report
    }

    pub(super) fn obstacle(self, validates: bool) -> Option<ToolError> {
        let for_user: Vec<_> = self
            .for_user
            .into_iter()
            .filter(|(_, is_empty)| validates || *is_empty)
            .map(|(label, _)| label)
            .collect();
        let mut message = String::from("The form was filled, but not sent.");
        if !for_user.is_empty() {
            message += &format!(" The user must complete: {}.", for_user.join(", "));
        }
        if validates && !self.invalid.is_empty() {
            message.extend(
                self.invalid
                    .iter()
                    .map(|(name, problem, _)| format!("\n- {name}: {problem}")),
            );
            return Some(ToolError::invalid_input(message));
        }
        (!for_user.is_empty()).then(|| ToolError::failed(message))
    }
}
