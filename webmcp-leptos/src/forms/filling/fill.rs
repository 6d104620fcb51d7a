//! Setting the asked fields until the page keeps them, or plainly will not.

use std::time::Duration;

use serde_json::Value;

use super::{asked::Asked, hold_back::HoldBack, touched::Touched, typing};
use crate::{
    forms::{
        node::is,
        reading::{Field, Kind, Reading},
    },
    page::{self, rest},
    platform::{sleep, within},
    tool::ToolContext,
};

/// How often the form is gone through, as one field may reset another or bring its choices.
const ROUNDS: usize = 4;

/// How long the page has to change a list from a timer, which nothing reports.
const GRACE: Duration = Duration::from_millis(500);

/// How often a form that is busy is looked at.
const PAUSE: Duration = Duration::from_millis(50);

pub(crate) struct Filled {
    /// The form as it is afterwards.
    pub(crate) reading: Reading,
    pub(crate) is_at_rest: bool,
    pub(crate) was_sent_by_user: bool,
}

pub(crate) async fn fill(
    before: &Reading,
    asked: &Asked,
    touched: &Touched,
    context: &ToolContext,
) -> Filled {
    let held_back = HoldBack::new(&before.form);
    let is_stopped = || context.stop_reason().is_some() || held_back.was_sent_by_user();
    let (mut reading, mut is_at_rest) = (before.again(), true);
    for round in 0..ROUNDS {
        let (mut edits, mut is_choice_missing) = (Vec::new(), false);
        for (field, wanted) in asked.of(&reading) {
            match wanted {
                _ if touched.includes(field) => {}
                // A new file may have the name of the old one.
                Ok(value) if round == 0 && matches!(field.kind, Kind::Files) => {
                    edits.push((field, value))
                }
                Ok(value) if field.holds(&value) => {}
                Ok(value) => edits.push((field, value)),
                Err(_) => is_choice_missing = true,
            }
        }
        if edits.is_empty() || is_stopped() {
            break;
        }
        let needs_grace = is_choice_missing || precedes_a_list(&reading, &edits);
        is_at_rest = apply(&edits, needs_grace, touched, &is_stopped).await
            && is_done_loading(&reading).await;
        reading = reading.again();
        if !is_at_rest {
            break;
        }
    }
    Filled {
        reading,
        is_at_rest,
        was_sent_by_user: held_back.was_sent_by_user(),
    }
}

/// Whether a list is about to change that has another after it, which may depend on it.
fn precedes_a_list(reading: &Reading, edits: &[(&Field, Value)]) -> bool {
    let is_list = |field: &&Field| field.controls.iter().any(|control| control.is_select());
    let first_edited = edits.iter().map(|(field, _)| *field).find(is_list);
    let last = reading.fields.iter().rfind(is_list);
    first_edited
        .zip(last)
        .is_some_and(|(first, last)| first.name != last.name)
}

/// Makes the edits, and waits for the resources and requests that they start.
async fn apply(
    edits: &[(&Field, Value)],
    needs_grace: bool,
    touched: &Touched,
    is_stopped: &dyn Fn() -> bool,
) -> bool {
    let work = async {
        for (field, value) in edits.iter().take_while(|_| !is_stopped()) {
            if !touched.includes(field) {
                typing::set(field, value).await;
            }
        }
        if needs_grace {
            sleep(GRACE).await;
        }
    };
    page::rest_after(Box::pin(work), rest::TIME_LIMIT).await
}

/// Waits while the form says that it is busy. False if that takes too long.
async fn is_done_loading(reading: &Reading) -> bool {
    let done = async {
        while is(&reading.form, "[aria-busy=true], :has([aria-busy=true])") {
            sleep(PAUSE).await;
        }
    };
    within(rest::TIME_LIMIT, done).await.is_some()
}
