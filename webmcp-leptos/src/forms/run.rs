//! A form's call, up to the point of sending.

use std::rc::Rc;

use serde_json::Value;
use web_sys::HtmlFormElement;

use super::{
    control::Control, mark::Mark, problems::Problems, reading::Reading, settings::Settings, submit,
};
use crate::{
    action::Tracker,
    page::rest,
    tool::{IntoToolResult, ToolContext, ToolError, ToolResult},
};

pub(super) struct Runner {
    form: HtmlFormElement,
    pub(super) action: Option<Rc<dyn Tracker>>,
    mark: Mark,
}

fn not_sent(cause: &str) -> ToolError {
    ToolError::failed(format!("The form was not sent: {cause}."))
}

fn changed_meanwhile() -> ToolError {
    not_sent("it changed during the call. List the tools again")
}

impl Runner {
    pub(super) fn new(form: HtmlFormElement, settings: &Settings) -> Self {
        let action = settings.action.as_ref().map(|track| track());
        Self {
            form,
            action,
            mark: Mark::default(),
        }
    }

    pub(super) async fn run(self: Rc<Self>, input: Value, context: ToolContext) -> ToolResult {
        let before = Reading::of(&self.form);
        self.mark.clear();
        let (reading, lost) = fill(&before, &input).await;
        let filled = reading.values(&input);
        if !reading.auto_submit {
            self.mark.set(&reading);
            return Problems::of(&reading).report(filled).into_tool_result();
        }

        if let Some(stopped) = context.stop_reason() {
            return Err(stopped.did_not_run());
        }
        if let Some(name) = lost {
            return Err(not_sent(&format!(
                "the page did not keep the value of {name}"
            )));
        }
        let has_unknown_field = input.as_object().into_iter().flatten().any(|(name, _)| {
            filled.get(name).is_none() && Some(name) != before.button_field().as_ref()
        });
        if has_unknown_field
            || !self.form.is_connected()
            || self.action.as_ref().is_some_and(|action| !action.is_idle())
        {
            return Err(changed_meanwhile());
        }
        let button = chosen_button(&before, &reading, &input)?;
        let validates = !self.form.has_attribute("novalidate")
            && !button.is_some_and(|button| button.has_attribute("formnovalidate"));
        if let Some(error) = Problems::of(&reading).obstacle(validates) {
            self.mark.set(&reading);
            return Err(error);
        }
        if button.is_some_and(|button| !reading.can_press(button)) {
            return Err(not_sent("its button is disabled or hidden"));
        }
        submit::submit(&reading, button, self.action.as_deref(), filled, &context).await
    }
}

/// The button that the agent meant, after filling may have relabelled, added or removed some.
fn chosen_button<'a>(
    before: &Reading,
    after: &'a Reading,
    input: &Value,
) -> Result<Option<&'a Control>, ToolError> {
    let Some(name) = before.button_field() else {
        return if after.buttons.len() > 1 {
            Err(changed_meanwhile())
        } else {
            Ok(after.buttons.first().map(|(_, button)| button))
        };
    };
    let (label, button) = before
        .buttons
        .iter()
        .find(|(label, _)| input[&name] == **label)
        .ok_or_else(changed_meanwhile)?;
    let same = after
        .buttons
        .iter()
        .find(|(other, _)| other == label)
        .or_else(|| after.buttons.iter().find(|(_, other)| other == button));
    same.map(|(_, button)| Some(button))
        .ok_or_else(changed_meanwhile)
}

/// Fills the form and lets the page react. One field may reset another, so it goes twice if need be.
/// Returns the form as it then is, and the name of a field whose value the page would not keep.
async fn fill(before: &Reading, input: &Value) -> (Reading, Option<String>) {
    // A form that submits itself on each change must not go out half filled, or against the user's will.
    let _held_back = submit::listen_first(&before.form, "submit", |event| {
        event.prevent_default();
        event.stop_immediate_propagation();
    });
    let old = before.values(input);
    before
        .asked(input)
        .for_each(|(field, value)| field.fill(value));
    rest::settle().await;
    let mut reading = Reading::of(&before.form);
    if reading
        .asked(input)
        .filter(|(field, value)| !field.holds(value))
        .inspect(|(field, value)| field.fill(value))
        .count()
        > 0
    {
        rest::settle().await;
        reading = Reading::of(&before.form);
    }
    let lost = reading.asked(input).find(|(field, value)| {
        !field.holds(value) && !field.has_reformatted(value, old.get(&field.name))
    });
    let lost = lost.map(|(field, _)| field.name.clone());
    (reading, lost)
}
