//! A call whose caller may leave, as when a client hangs up or a time limit passes.

use futures::future::BoxFuture;
use tokio::runtime::Handle;

use crate::tool::{ToolContext, ToolResult};

/// Awaits `running`. If this is dropped first, the call is cancelled and goes on in a task of its
/// own: one that writes runs to its end, and a read-only one ends as cancelled.
pub(super) async fn outlasting(
    context: ToolContext,
    running: BoxFuture<'static, ToolResult>,
) -> ToolResult {
    let mut guard = Unfinished(None);
    let (_, running) = guard.0.insert((context, running));
    let result = running.await;
    guard.0 = None;
    result
}

struct Unfinished(Option<(ToolContext, BoxFuture<'static, ToolResult>)>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        let Some((context, running)) = self.0.take() else {
            return;
        };
        context.cancel();
        if let Ok(runtime) = Handle::try_current() {
            runtime.spawn(running);
        }
    }
}
