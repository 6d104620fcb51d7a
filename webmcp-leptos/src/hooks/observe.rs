use std::rc::Rc;

use leptos::prelude::*;

use super::list::mirror;
use crate::{
    call::FinishedCall,
    page::{
        Stack,
        open_calls::{self, Entry, OBSERVERS},
    },
    platform::{current_owner, in_scope, until_cleanup},
    tool::{Annotations, CallStage, Caller},
};

/// Runs `observer` for each finished call of any tool on the page, until the component's cleanup.
///
/// ```
/// use leptos::{logging::log, prelude::*};
/// use webmcp_leptos::prelude::*;
///
/// #[component]
/// fn CallLog() -> impl IntoView {
///     on_tool_call(|call| log!("{}: {} in {:?}", call.tool(), call.outcome(), call.duration()));
/// }
/// ```
///
/// # On the server
///
/// The observer never runs.
pub fn on_tool_call(observer: impl Fn(&FinishedCall) + 'static) {
    let owner = current_owner();
    // A call can end just before the cleanup, and be reported just after it.
    let is_mounted = until_cleanup();
    let observe = move |call: &FinishedCall| {
        if owner.is_none() || is_mounted.strong_count() > 0 {
            in_scope(owner.as_ref(), || observer(call));
        }
    };
    Stack::hold(&OBSERVERS, Rc::new(observe));
}

/// The calls that are under way on the page, oldest first, for showing what an agent is doing.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::{OpenCall, prelude::*};
///
/// #[component]
/// fn AgentActivity() -> impl IntoView {
///     let calls = use_open_calls();
///     let line = |call: &OpenCall| call.progress().unwrap_or(call.tool()).to_owned();
///     view! { <p role="status">{move || calls.read().last().map(line)}</p> }
/// }
/// ```
///
/// # On the server
///
/// The list is empty.
pub fn use_open_calls() -> Signal<Vec<OpenCall>> {
    mirror(|| open_calls::all().iter().map(OpenCall::of).collect())
}

/// A call that is under way, as it stood when the list was made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenCall {
    id: u64,
    tool: String,
    title: Option<String>,
    annotations: Annotations,
    caller: Caller,
    stage: CallStage,
    progress: Option<String>,
}

impl OpenCall {
    fn of(Entry { tool, context }: &Entry) -> Self {
        let (stage, progress) = context.stage_and_progress();
        Self {
            id: context.id(),
            tool: tool.name.clone(),
            title: tool.title.clone(),
            annotations: tool.annotations,
            caller: context.caller(),
            stage,
            progress,
        }
    }

    /// The number that middleware, the handler and observers know the call by.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The tool's name.
    pub fn tool(&self) -> &str {
        &self.tool
    }

    /// The tool's name for people.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The tool's hints.
    pub fn annotations(&self) -> Annotations {
        self.annotations
    }

    /// Who made the call.
    pub fn caller(&self) -> Caller {
        self.caller
    }

    /// How far it has come.
    pub fn stage(&self) -> CallStage {
        self.stage
    }

    /// What the handler last gave to [`ToolContext::set_progress`](crate::ToolContext::set_progress).
    pub fn progress(&self) -> Option<&str> {
        self.progress.as_deref()
    }
}
