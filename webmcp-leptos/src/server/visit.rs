//! One HTTP request's call, whichever protocol it speaks.

use std::{collections::BTreeMap, sync::Arc, task::Poll, time::Duration};

use axum::http::request::Parts;
use reactive_graph::owner::provide_context;
use tokio::time::{Instant, timeout_at};

use super::{
    origins::Origins,
    reply::Reply,
    scope::isolated,
    served::{Served, Settings},
};
use crate::{
    call::{Call, CancelOnDrop},
    platform::poll_once,
    tool::{ErrorCode, ToolError, ToolResult},
};

/// What all of a router's requests share.
pub(super) struct Service {
    pub(super) tools: BTreeMap<String, Arc<Served>>,
    pub(super) settings: Settings,
    pub(super) time_limit: Duration,
    pub(super) origins: Origins,
}

/// A request whose headers have arrived.
#[derive(Clone)]
pub(super) struct Visit<S> {
    pub(super) service: Arc<Service>,
    pub(super) deadline: Instant,
    pub(super) reply: Reply,
    state: S,
}

impl<S: Clone + Send + Sync + 'static> Visit<S> {
    pub(super) fn begin(service: Arc<Service>, state: S) -> Self {
        // A longer one could overflow the clock.
        let time_limit = service.time_limit.min(Duration::from_secs(1 << 30));
        Self {
            service,
            deadline: Instant::now() + time_limit,
            reply: Reply::default(),
            state,
        }
    }

    /// Runs the call under a root owner of its own, with this request in context.
    pub(super) async fn run(self, tool: Arc<Served>, parts: Parts, call: Call) -> ToolResult {
        let mut extensions = parts.extensions.clone();
        extensions.insert(self.state.clone());
        call.context.set_extensions(extensions);
        let (context, deadline) = (call.context.clone(), self.deadline);
        let mut running = Box::pin(isolated(async move {
            provide_context(parts);
            provide_context(self.state);
            self.reply.provide();
            tool.run(&self.service.settings, call).await
        }));
        // A call that never waits is spared a task and a timer.
        if let Poll::Ready(result) = poll_once(&mut running).await {
            return result;
        }
        let mut guard = CancelOnDrop(Some(context));
        // In a task of its own, a call outlasts a client that leaves: one that writes runs to its end,
        // and a read-only one ends as cancelled.
        let Ok(Ok(result)) = timeout_at(deadline, tokio::spawn(running)).await else {
            let error = ToolError::outcome_unknown(ErrorCode::Failed, "The tool took too long");
            return Err(error.message().into());
        };
        guard.0 = None;
        result
    }
}
