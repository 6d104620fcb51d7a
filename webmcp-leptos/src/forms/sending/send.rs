//! One sending of a form, from the press of its button to the answer.

use std::{cell::LazyCell, time::Duration};

use serde_json::Value;

use super::{
    address::{is_result_of, location_for, place_of},
    response::{check_status, page_response, status_of},
    submission::{Submission, press},
};
use crate::{
    action::Tracker,
    forms::{
        filling::{Asked, UsersValues, page_complaints},
        node::{attribute, select},
        reading::{Control, Reading, text},
    },
    json::object,
    page::{self, Requests, rest},
    platform::{self, next_task, sleep, unless, within},
    tool::{ErrorCode, IntoToolResult, ToolContext, ToolError, ToolResult},
};

/// A page that checks a form before it sends it is looked at this often, and this many times.
const PAUSE: Duration = Duration::from_millis(100);
const LOOKS: usize = 20;

/// A form that holds what was asked.
pub(crate) struct Sending<'a> {
    pub(crate) reading: &'a Reading,
    pub(crate) asked: &'a Asked,
    pub(crate) button: Option<&'a Control>,
    pub(crate) action: Option<&'a dyn Tracker>,
    pub(crate) filled: Value,
    pub(crate) context: &'a ToolContext,
}

/// What a form shows, to tell how the page has reacted.
#[derive(PartialEq)]
struct Look {
    keys: Vec<String>,
    complaints: Vec<(String, String)>,
    alerts: Vec<String>,
}

/// What is watched from just before the press.
struct Watch {
    submission: Submission,
    requests: Requests,
    before: Look,
    from: String,
}

impl Sending<'_> {
    pub(crate) async fn send(&self) -> ToolResult {
        let form = &self.reading.form;
        let watch = Watch {
            submission: Submission::watch(form),
            requests: Requests::watch(),
            before: self.look(self.reading),
            from: platform::location(),
        };
        // The page may empty the form once it is sent.
        let users = UsersValues::of(self.reading, self.asked);
        let discreet = |error: ToolError| error.reworded(&|text| users.cut_from(text));
        let press = || press(form, self.button);
        let reaction = async { _ = unless(self.context.unloading(), self.reaction(&watch)).await };
        if let Some(action) = self.action {
            if let Some(result) = action
                .follow_until(Box::new(press), Box::pin(reaction))
                .await
            {
                return result.map_err(discreet);
            }
        } else {
            press();
            reaction.await;
        }
        let seen = watch.submission.seen();
        if let Some(response) = &seen.response {
            return page_response(response).await.map_err(discreet);
        }
        let mut answer = self.answer("submitted");
        if !seen.is_left_to_browser() {
            // The page's script may send the form itself, or go on to another page.
            match unless(self.context.unloading(), self.outcome(&watch)).await {
                Ok(outcome) => answer = outcome?,
                Err(destination) => answer["location"] = destination.into(),
            }
        } else if self.method() != "dialog" {
            answer["location"] = place_of(&self.setting("action")).into();
        }
        answer.into_tool_result()
    }

    /// Waits until the page has done something with the press, or has had time to.
    async fn reaction(&self, watch: &Watch) {
        if watch.submission.seen().is_left_to_browser() {
            return;
        }
        next_task().await;
        for _ in 0..LOOKS {
            let seen = watch.submission.seen();
            let is_handled = seen.event.is_some() && self.action.is_none();
            if is_handled
                || seen.response.is_some()
                || seen.is_left_to_browser()
                || self.look(&self.reading.again()) != watch.before
            {
                return;
            }
            sleep(PAUSE).await;
        }
    }

    /// What came of a form that the page's script has kept from the browser.
    async fn outcome(&self, watch: &Watch) -> Result<Value, ToolError> {
        let is_posted = self.is_posted(watch).await?;
        let arrived = page::rest_after_navigation(is_posted.then_some(&watch.from)).await;
        let now = self.look(&self.reading.again());
        let has_moved = platform::location() != watch.from;
        if !has_moved && !now.complaints.is_empty() {
            let message = format!("The page refused the form.{}", listing(&now.complaints));
            return Err(ToolError::invalid_input(message + &page_says(&now.alerts)));
        }
        let mut answer = self.verdict(watch, &now, is_posted || has_moved)?;
        answer["location"] = location_for(self.asked).into();
        let alerts = added(&watch.before.alerts, &now.alerts);
        if !alerts.is_empty() {
            answer["page_says"] = alerts.into();
        }
        if !arrived {
            answer["still_loading"] = true.into();
        }
        Ok(answer)
    }

    /// The answer for a form that the page has not refused.
    fn verdict(&self, watch: &Watch, now: &Look, has_gone_out: bool) -> Result<Value, ToolError> {
        let (seen, before) = (watch.submission.seen(), &watch.before);
        let (next, alerts) = (
            added(&before.keys, &now.keys),
            added(&before.alerts, &now.alerts),
        );
        // A new field beside an alert is more likely part of a refusal.
        let is_new_step = alerts.is_empty() || !added(&now.keys, &before.keys).is_empty();
        if !next.is_empty() && is_new_step && self.reading.form.is_connected() {
            let mut answer = self.answer("advanced");
            answer["next_fields"] = next.into();
            return Ok(answer);
        }
        if seen.event.is_none() || self.action.is_some() {
            return Err(unknown(seen.event.is_some(), &alerts));
        }
        let is_query = seen.was_read && self.method() != "post";
        if has_gone_out || (is_query && is_result_of(self.reading, &self.setting("action"))) {
            return Ok(self.answer("submitted"));
        }
        let mut answer = self.answer("passed_to_page");
        answer["note"] =
            "The page's script took the form and reported no result. Look at the page.".into();
        Ok(answer)
    }

    /// Whether a script has posted to the form's address with success. A refusal is an error.
    async fn is_posted(&self, watch: &Watch) -> Result<bool, ToolError> {
        let place = place_of(&self.setting("action"));
        let posted = async {
            for request in (0..).map_while(|index| watch.requests.nth(index)) {
                // The post may follow a request that checks the form.
                let is_ours = request.is_post && place_of(&request.url) == place;
                let response = request.response().await;
                if is_ours {
                    let lost = || {
                        ToolError::outcome_unknown(ErrorCode::Failed, "The form's request failed")
                    };
                    let status = response.as_ref().and_then(status_of).ok_or_else(lost)?;
                    // A response from another origin may hide its status.
                    return check_status(status).map(|()| status != 0);
                }
                rest::settle().await;
            }
            Ok(false)
        };
        within(rest::TIME_LIMIT, posted).await.unwrap_or(Ok(false))
    }

    fn look(&self, reading: &Reading) -> Look {
        let alerts = select(&reading.form, "[role=alert]:not([hidden])").map(|alert| text(&alert));
        let alerts = alerts.filter(|alert| !alert.is_empty());
        let users = LazyCell::new(|| UsersValues::of(reading, self.asked));
        Look {
            keys: reading
                .fields
                .iter()
                .map(|field| field.key.clone())
                .collect(),
            complaints: page_complaints(reading, self.asked),
            alerts: alerts.map(|alert| users.cut_from(&alert)).collect(),
        }
    }

    fn answer(&self, status: &str) -> Value {
        object([("status", status.into()), ("filled", self.filled.clone())])
    }

    /// The form's `action` or `method`, unless the button has its own.
    fn setting(&self, name: &str) -> String {
        let own = self
            .button
            .and_then(|button| attribute(button, &format!("form{name}")));
        own.or_else(|| attribute(&self.reading.form, name))
            .unwrap_or_default()
    }

    fn method(&self) -> String {
        self.setting("method").to_ascii_lowercase()
    }
}

fn added(old: &[String], new: &[String]) -> Vec<String> {
    new.iter()
        .filter(|text| !old.contains(text))
        .cloned()
        .collect()
}

fn unknown(was_submitted: bool, alerts: &[String]) -> ToolError {
    let message = if was_submitted {
        "The page took the form and has not run its action, so the outcome is unknown. Check before you try again."
    } else {
        "The form was filled, but its button did not submit it. The page may have acted on the click: look at it."
    };
    ToolError::failed(String::from(message) + &page_says(alerts))
}

fn page_says(alerts: &[String]) -> String {
    alerts
        .iter()
        .map(|alert| format!("\nThe page says: {alert}"))
        .collect()
}

/// A line for each field and what is wrong with it.
pub(crate) fn listing(problems: &[(String, String)]) -> String {
    problems
        .iter()
        .map(|(key, problem)| format!("\n- {key}: {problem}"))
        .collect()
}
