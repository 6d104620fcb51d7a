//! What happens around a handler.

use std::sync::Arc;

use futures::future::{BoxFuture, LocalBoxFuture};
use send_wrapper::SendWrapper;

use super::{ToolContext, ToolError, ToolResult};
use crate::schema::Input;

/// When a step runs. The handler runs between `Confirm` and `Redirect`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Phase {
    /// The call waits for the page, or for an earlier call.
    Turn,
    /// Rules that a schema cannot state.
    Check,
    /// The user is asked.
    Confirm,
    /// The page goes where the server sent it.
    Redirect,
    /// The page loads what the call changed.
    Reload,
}

/// What must end before a call may go on.
pub(crate) type Wait = BoxFuture<'static, Result<(), ToolError>>;

type Verdict = Result<Option<Wait>, ToolError>;
type Gate = dyn Fn(&Input, &ToolContext) -> Verdict;
type After = dyn Fn(ToolResult, ToolContext) -> LocalBoxFuture<'static, ToolResult>;

pub(crate) enum Action {
    /// Lets a call pass, refuses it, or makes it wait. After a wait every gate is asked again.
    Gate(Box<Gate>),
    /// Holds back or changes the handler's result.
    After(Box<After>),
}

/// Only a page's tools have steps, so they stay on its thread.
#[derive(Clone)]
pub(crate) struct Step {
    phase: Phase,
    action: Arc<SendWrapper<Action>>,
}

impl Step {
    pub(crate) fn gate(
        phase: Phase,
        gate: impl Fn(&Input, &ToolContext) -> Verdict + 'static,
    ) -> Self {
        Self::new(phase, Action::Gate(Box::new(gate)))
    }

    pub(crate) fn after<F: Future<Output = ToolResult> + 'static>(
        phase: Phase,
        after: impl Fn(ToolResult, ToolContext) -> F + 'static,
    ) -> Self {
        let boxed = move |result, context| Box::pin(after(result, context)) as _;
        Self::new(phase, Action::After(Box::new(boxed)))
    }

    fn new(phase: Phase, action: Action) -> Self {
        let action = Arc::new(SendWrapper::new(action));
        Self { phase, action }
    }

    pub(crate) fn action(&self) -> &Action {
        &self.action
    }
}

/// A tool's steps, by phase and then in the order that they were added.
#[derive(Clone, Default)]
pub(crate) struct Steps(Vec<Step>);

impl Steps {
    /// A tool asks one question, so a later one replaces it.
    pub(crate) fn add(&mut self, step: Step) {
        if step.phase == Phase::Confirm {
            self.0.retain(|other| other.phase != Phase::Confirm);
        }
        let at = self.0.partition_point(|other| other.phase <= step.phase);
        self.0.insert(at, step);
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Step> {
        self.0.iter()
    }
}
