//! A call whose caller may leave, as when a client hangs up or a time limit passes.

use std::mem::DropGuard;

use futures::future::BoxFuture;
use tokio::runtime::Handle;

use crate::tool::{ToolContext, ToolResult};

/// Awaits `running`. If this is dropped first, the call is cancelled and goes on in a task of its
/// own: one that writes runs to its end, and a read-only one ends as cancelled.
pub(super) async fn outlasting(
    context: ToolContext,
    running: BoxFuture<'static, ToolResult>,
) -> ToolResult {
    let mut unfinished = DropGuard::new(running, |running| {
        context.cancel();
        if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(running);
        }
    });
    let result = unfinished.as_mut().await;
    drop(DropGuard::dismiss(unfinished));
    result
}
