//! Where a call asks the user.

use send_wrapper::SendWrapper;

use super::door::{self, Engine, parts};
use crate::{
    confirm::nobody_to_ask,
    platform::{is_page, scoped},
    tool::{CallStage, Caller, ToolContext, ToolError, Wait},
};

impl ToolContext {
    /// Asks the user in the middle of a call. Anything but an approval is an error, for `?`.
    ///
    /// Over HTTP there is nobody to ask, so the answer is no.
    pub async fn confirm(&self, message: impl Into<String>) -> Result<(), ToolError> {
        ask(message.into(), self.clone()).await
    }
}

async fn ask(question: String, context: ToolContext) -> Result<(), ToolError> {
    if context.caller() == Caller::Http || !is_page() {
        return Err(nobody_to_ask());
    }
    let before = context.enter(CallStage::Confirming);
    parts::DIALOG.keep();
    let asking = async { door::open().await?.ask(question, context.clone()).await };
    let answer = SendWrapper::new(scoped(None, asking)).await;
    context.enter(before);
    answer
}

/// A confirm gate's verdict: a wait, unless the user has said yes to this very question.
pub(super) fn approval(question: Option<String>, context: &ToolContext) -> Option<Wait> {
    let question = question.filter(|question| !context.has_approval(question))?;
    let context = context.clone();
    Some(Box::pin(async move {
        ask(question.clone(), context.clone()).await?;
        context.approve(question);
        Ok(())
    }))
}
