use std::{rc::Rc, time::Duration};

use futures::future::LocalBoxFuture;
use send_wrapper::SendWrapper;

use crate::{
    platform::{next_task, until, within},
    tool::{ErrorCode, ToolError, ToolResult, Wait},
};

/// How long a call waits for its turn.
const QUEUE_LIMIT: Duration = Duration::from_secs(30);

/// How long a call waits for a result that is the page's to give. A task that panicked gives none.
pub(crate) const RESULT_LIMIT: Duration = Duration::from_secs(120);

/// Tells which of an action's results belongs to our dispatch.
pub trait Tracker {
    /// Whether a dispatch now could be told from the others. It subscribes.
    fn is_idle(&self) -> bool;

    /// Runs `dispatch` at once. Resolves to its result, or to `None` if the action has been left
    /// alone by the time that `patience` ends.
    fn follow_until<'a>(
        &'a self,
        dispatch: Box<dyn FnOnce() + 'a>,
        patience: LocalBoxFuture<'a, ()>,
    ) -> LocalBoxFuture<'a, Option<ToolResult>>;

    /// Like [`Self::follow_until`], for a dispatch that is due within a task.
    fn follow<'a>(
        &'a self,
        dispatch: Box<dyn FnOnce() + 'a>,
    ) -> LocalBoxFuture<'a, Option<ToolResult>> {
        self.follow_until(dispatch, Box::pin(async { next_task().await }))
    }
}

pub(crate) fn no_result() -> ToolError {
    ToolError::outcome_unknown(
        ErrorCode::Failed,
        "The page gave the call no result in time",
    )
}

pub(super) fn unattributable() -> ToolError {
    let message = "The request was sent, but another one overlapped it or it was aborted, so its \
        result cannot be attributed. Check what happened before you try again.";
    ToolError::own(ErrorCode::Failed, message.into())
}

/// If the action is busy, a wait until it is not. Waiting calls go on in their order.
pub(crate) fn turn(tracker: &Rc<dyn Tracker>) -> Option<Wait> {
    if tracker.is_idle() {
        return None;
    }
    let tracker = tracker.clone();
    let busy = || {
        ToolError::new(
            ErrorCode::Busy,
            "The page is still busy with an earlier request.",
        )
    };
    let idle = within(QUEUE_LIMIT, until(move || tracker.is_idle()));
    Some(Box::pin(SendWrapper::new(async move {
        idle.await.ok_or_else(busy)
    })))
}
