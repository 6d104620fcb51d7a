//! One HTTP request's call, whichever protocol it speaks.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use axum::http::request::Parts;
use reactive_graph::owner::provide_context;
use tokio::time::{Instant, timeout_at};

use super::{
    origins::Origins,
    outlasting::outlasting,
    reply::Reply,
    scope::isolated,
    served::{Served, Settings},
};
use crate::{
    call::Call,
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
        let provide = || {
            provide_context(parts);
            provide_context(self.state);
            self.reply.provide();
        };
        let running = async move { tool.run(&self.service.settings, call).await };
        let running = Box::pin(isolated(provide, running));
        let answer = timeout_at(deadline, outlasting(context, running)).await;
        answer.unwrap_or_else(|_| {
            let error = ToolError::outcome_unknown(ErrorCode::Failed, "The tool took too long");
            Err(error.message().into())
        })
    }
}
