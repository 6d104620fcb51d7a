//! A form's call: fill, read back, and only then send.

use std::rc::Rc;

use serde_json::Value;
use web_sys::HtmlFormElement;

use super::{
    filling::{Asked, Filled, Mark, Problems, ReadBack, Touched, fill},
    node::is,
    reading::{Control, Reading, is_on_show},
    sending::{Sending, listing},
    settings::Settings,
};
use crate::{
    action::Tracker,
    json::object,
    tool::{IntoToolResult, ToolContext, ToolError, ToolResult, Wait},
};

const NOT_SENT: &str = "The form was filled, but not sent.";

const SENT_BY_USER: &str = "The user submitted the form while it was being filled, so it may not \
    have held what was asked. Ask the user before you call again.";

pub(super) struct Runner {
    pub(super) form: HtmlFormElement,
    pub(super) settings: Rc<Settings>,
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
    pub(super) fn new(form: HtmlFormElement, settings: Rc<Settings>) -> Self {
        let action = settings.action.as_ref().map(|track| track());
        Self {
            form,
            settings,
            action,
            mark: Mark::default(),
        }
    }

    pub(super) fn read(&self) -> Reading {
        Reading::of(&self.form, &self.settings)
    }

    /// Refuses the call, or asks the user, before the form is touched.
    pub(super) fn admit(
        &self,
        input: &Value,
        context: &ToolContext,
    ) -> Result<Option<Wait>, ToolError> {
        let reading = self.read();
        let asked = Asked::new(&reading, input);
        if asked.is_outdated {
            return Err(changed_meanwhile());
        }
        asked.check(&reading)?;
        if !reading.auto_submit && !is_on_show(&self.form) {
            let message = "Nothing was filled: the form is not on show, so the user could not review it. They must open it first.";
            return Err(ToolError::failed(message));
        }
        Ok(self.question(&reading, &asked, context))
    }

    /// A wait for the user, unless they have approved the form as it would be.
    fn question(&self, reading: &Reading, asked: &Asked, context: &ToolContext) -> Option<Wait> {
        let confirm = self.settings.confirm.as_ref()?;
        confirm(&asked.as_it_would_be(reading), context)
    }

    pub(super) async fn run(self: Rc<Self>, input: Value, context: ToolContext) -> ToolResult {
        let before = self.read();
        let (asked, old) = (Asked::new(&before, &input), before.values());
        self.mark.clear();
        let touched = Touched::watch(&before);
        let Filled {
            reading,
            is_at_rest,
            was_sent_by_user,
        } = fill(&before, &asked, &touched, &context).await;
        if was_sent_by_user {
            return Err(ToolError::failed(SENT_BY_USER));
        }
        if let Some(stopped) = context.stop_reason() {
            return Err(stopped.and("The form was not sent."));
        }
        let read_back = ReadBack::of(&reading, &asked, &old, &touched);
        if !self.form.is_connected() || read_back.is_incomplete {
            return Err(changed_meanwhile());
        }
        if !reading.auto_submit {
            return self.leave_to_user(&reading, &asked, read_back, is_at_rest);
        }

        // Nothing may wait from here until the button is pressed.
        if !is_at_rest {
            return Err(not_sent("the page is still loading. Try again"));
        }
        let lines = listing(&read_back.differences);
        if read_back.is_users_work {
            let message = format!("{NOT_SENT} Ask the user before you call again.{lines}");
            return Err(ToolError::failed(message));
        }
        if !lines.is_empty() {
            let message = format!("{NOT_SENT} It does not hold exactly what was asked.{lines}");
            return Err(ToolError::invalid_input(message));
        }
        let button = chosen_button(&before, &reading, &asked)?;
        self.check_sendable(&reading, &asked, button)?;
        if self.question(&reading, &asked, &context).is_some() {
            return Err(not_sent(
                "filling it changed what the user had approved. Call again to ask them anew",
            ));
        }
        let sending = Sending {
            reading: &reading,
            asked: &asked,
            button,
            action: self.action.as_deref(),
            filled: read_back.filled.into(),
            context: &context,
        };
        sending.send().await
    }

    fn leave_to_user(
        &self,
        reading: &Reading,
        asked: &Asked,
        read_back: ReadBack,
        is_at_rest: bool,
    ) -> ToolResult {
        self.mark.set(&self.form);
        let note = "Nothing was sent. The user can review the form and send it.";
        let mut answer = object([
            ("status", "filled".into()),
            ("note", note.into()),
            ("filled", read_back.filled.into()),
        ]);
        for (key, difference) in read_back.differences {
            answer["differs"][key] = difference.into();
        }
        if !is_at_rest {
            answer["still_loading"] = true.into();
        }
        Problems::of(reading, asked, true).report(&mut answer);
        answer.into_tool_result()
    }

    /// Whether a person could send the form as it is.
    fn check_sendable(
        &self,
        reading: &Reading,
        asked: &Asked,
        button: Option<&Control>,
    ) -> Result<(), ToolError> {
        if self.action.as_ref().is_some_and(|action| !action.is_idle()) {
            return Err(changed_meanwhile());
        }
        let ways_on = reading.only_ways_on();
        if !ways_on.is_empty() {
            self.mark.set(&self.form);
            let buttons = ways_on.join(", ");
            let message = format!(
                "{NOT_SENT} It shows no submit button, so the user must go on with one of: {buttons}."
            );
            return Err(ToolError::failed(message));
        }
        let validates = !is(&self.form, "[novalidate]")
            && !button.is_some_and(|button| is(button, "[formnovalidate]"));
        if let Some(error) = obstacle(Problems::of(reading, asked, validates)) {
            self.mark.set(&self.form);
            return Err(error);
        }
        match button {
            Some(button) if !reading.can_press(button) => {
                Err(not_sent("its button is disabled or hidden"))
            }
            _ => Ok(()),
        }
    }
}

fn obstacle(problems: Problems) -> Option<ToolError> {
    let mut message = String::from(NOT_SENT);
    if !problems.for_user.is_empty() {
        message += &format!(" The user must complete: {}.", problems.for_user.join(", "));
    }
    let lines = listing(&problems.missing) + &listing(&problems.invalid);
    if !lines.is_empty() {
        return Some(ToolError::invalid_input(message + &lines));
    }
    (!problems.for_user.is_empty()).then(|| ToolError::failed(message))
}

/// The button that the agent meant, after filling may have relabelled, added or removed some.
fn chosen_button<'a>(
    before: &Reading,
    after: &'a Reading,
    asked: &Asked,
) -> Result<Option<&'a Control>, ToolError> {
    let Some((_, label)) = &asked.button else {
        return match &after.buttons[..] {
            [] => Ok(None),
            [(_, only)] => Ok(Some(only)),
            _ => Err(changed_meanwhile()),
        };
    };
    let is_labelled = |(other, _): &&(String, Control)| label == other;
    let (_, button) = before
        .buttons
        .iter()
        .find(is_labelled)
        .ok_or_else(changed_meanwhile)?;
    let relabelled = || after.buttons.iter().find(|(_, other)| other == button);
    let same = after.buttons.iter().find(is_labelled).or_else(relabelled);
    same.map(|(_, button)| Some(button))
        .ok_or_else(changed_meanwhile)
}
