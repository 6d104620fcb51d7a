//! One question at a time, in order of arrival, from the app's newest handler or else the dialog.

use std::rc::Rc;

use async_lock::Mutex;
use futures::channel::oneshot;

use super::{ConfirmOptions, Prompt, dialog::Dialog, handler::HANDLERS, options};
use crate::{
    page::Stack,
    platform::{IN_BROWSER, spawn, unless, until, within},
    tool::{ErrorCode, ToolContext, ToolError},
};

/// The open question and those behind it.
const CAPACITY: usize = 8;

thread_local! {
    /// Each question holds a clone from its arrival, and the lock while it is shown.
    static TURN: Rc<Mutex<()>> = Rc::default();
}

fn declined(message: &str) -> ToolError {
    ToolError::new(ErrorCode::Declined, message)
}

pub(crate) fn nobody_to_ask() -> ToolError {
    declined("This needs the user's approval, and there is nobody to ask.")
}

/// Dropping the future withdraws the question.
pub(crate) async fn ask(message: String, context: ToolContext) -> Result<(), ToolError> {
    let (mut sender, answer) = oneshot::channel();
    // In a task of its own, because a call that crashes is never dropped and would keep its turn.
    spawn(Box::pin(async move {
        let asking = unless(context.stopped(), ask_in_turn(&message));
        if let Ok(answer) = unless(sender.cancellation(), asking).await {
            _ = sender.send(answer.flatten());
        }
    }));
    answer.await.unwrap_or_else(|_| Err(nobody_to_ask()))
}

async fn ask_in_turn(message: &str) -> Result<(), ToolError> {
    if TURN.with(Rc::strong_count) > CAPACITY {
        let message = "The user has too many open questions. Try again when they are answered.";
        return Err(ToolError::new(ErrorCode::Busy, message));
    }
    let turn = TURN.with(Rc::clone);
    let unanswered = || declined("Nobody answered the question in time.");
    // With nobody there, the last in line would otherwise wait out the limit of each one ahead.
    let shown = within(options::current().timeout, turn.lock()).await;
    let _shown = shown.ok_or_else(unanswered)?;
    let options = options::current();
    let answer = within(options.timeout, present(message, &options)).await;
    match answer.ok_or_else(unanswered)? {
        Some(true) => Ok(()),
        Some(false) => Err(declined("The user declined.")),
        None => Err(nobody_to_ask()),
    }
}

/// The user's answer, or `None` if the question cannot be shown.
async fn present(message: &str, options: &ConfirmOptions) -> Option<bool> {
    while let Some(handler) = HANDLERS.with(Stack::entries).pop() {
        // If its component leaves, the question passes to whoever is next.
        let watched = handler.clone();
        let is_gone = move || !HANDLERS.with(|handlers| handlers.has(&watched));
        if let Ok(answer) = unless(until(is_gone), handler(message.into())).await {
            return answer;
        }
    }
    if !IN_BROWSER {
        return None;
    }
    let (prompt, answer) = Prompt::new(message.into());
    let _dialog = Dialog::open(&prompt, options).ok()?;
    answer.await.ok()
}
