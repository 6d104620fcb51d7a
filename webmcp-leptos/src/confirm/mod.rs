//! Asking the user before or during a call.

mod dialog;
mod handler;
mod options;
mod prompt;
mod queue;

use futures::future::BoxFuture;
use send_wrapper::SendWrapper;
use serde::de::DeserializeOwned;

pub use self::{
    handler::{use_confirm_handler, use_confirm_prompt},
    options::{ConfirmOptions, use_confirm_options},
    prompt::Prompt,
};
use crate::{
    page::{runtime, wait},
    tool::{Caller, Confirm, ErrorCode, Tool, ToolContext, ToolError},
};

/// What a confirm closure returns: a message, or an `Option` of one to ask only sometimes.
#[diagnostic::on_unimplemented(
    message = "`confirm` must return a string or an `Option` of one, not `{Self}`"
)]
pub trait IntoQuestion {
    /// The message, or `None` to run without asking.
    fn into_question(self) -> Option<String>;
}

impl IntoQuestion for String {
    fn into_question(self) -> Option<String> {
        Some(self)
    }
}

impl IntoQuestion for &str {
    fn into_question(self) -> Option<String> {
        Some(self.into())
    }
}

impl<T: IntoQuestion> IntoQuestion for Option<T> {
    fn into_question(self) -> Option<String> {
        self?.into_question()
    }
}

impl<I: DeserializeOwned + 'static> Tool<I> {
    /// Asks the user before each call, and marks the tool as consequential.
    ///
    /// `message` gets the validated input. It runs again after an approval, and if its text has
    /// changed the user is asked again, so put in it whatever the user is agreeing to.
    ///
    /// This is consent, not authorization: an agent that controls the mouse can click Allow.
    pub fn confirm<Q: IntoQuestion>(mut self, message: impl Fn(&I) -> Q + 'static) -> Self {
        self.0.confirm = Some(Confirm {
            message: Self::on_input(move |input| Ok(message(input).into_question())),
            ask,
        });
        self.consequential()
    }
}

impl ToolContext {
    /// Asks the user in the middle of a call. Anything but an approval is an error, for `?`.
    ///
    /// Over HTTP there is nobody to ask, so the answer is no.
    pub async fn confirm(&self, message: impl Into<String>) -> Result<(), ToolError> {
        ask(message.into(), self.clone()).await
    }
}

fn declined(message: &str) -> ToolError {
    ToolError::new(ErrorCode::Declined, message)
}

fn nobody_to_ask() -> ToolError {
    declined("This needs the user's approval, and there is nobody to ask.")
}

pub(crate) fn ask(
    message: String,
    context: ToolContext,
) -> BoxFuture<'static, Result<(), ToolError>> {
    if context.caller() == Caller::Http || !runtime::is_page() {
        return Box::pin(async { Err(nobody_to_ask()) });
    }
    // Dropping the question's future withdraws it.
    Box::pin(SendWrapper::new(async move {
        wait::unless(context.stopped(), ask_in_turn(&message, &context)).await?
    }))
}

async fn ask_in_turn(message: &str, context: &ToolContext) -> Result<(), ToolError> {
    let unanswered = || declined("Nobody answered the question in time.");
    // With nobody there, the last in line would otherwise wait out the limit of each question ahead.
    let _turn = wait::within(options::current().timeout, queue::take_turn(context))
        .await
        .ok_or_else(unanswered)??;
    let options = options::current();
    match wait::within(options.timeout, handler::present(message, &options))
        .await
        .ok_or_else(unanswered)?
    {
        Some(true) => Ok(()),
        Some(false) => Err(declined("The user declined.")),
        None => Err(nobody_to_ask()),
    }
}
