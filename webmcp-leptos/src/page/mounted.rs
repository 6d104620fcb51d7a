use std::{
    panic::Location,
    rc::Rc,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use reactive_graph::{
    owner::{WeakOwner, on_cleanup},
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use send_wrapper::SendWrapper;

use super::Route;
use crate::{
    platform::{current_owner, watch},
    registry::ToolStatus,
    tool::{AnyTool, Descriptor, Stance, ToolContext, ToolResult},
};

/// A tool from its declaration to its cleanup. Handles share it, so it is `Send + Sync`.
pub(crate) struct Mounted {
    pub(super) owner: Option<WeakOwner>,
    pub(super) route: Option<Route>,
    pub(crate) site: &'static Location<'static>,
    state: Mutex<State>,
    status_changed: ArcTrigger,
    calls_changed: ArcTrigger,
}

#[derive(Default)]
struct State {
    /// Set by an effect, so never on a server, where it could be dropped on another thread.
    claimed: Option<Claimed>,
    released: bool,
    status: ToolStatus,
    open_calls: Vec<ToolContext>,
    last_result: Option<ToolResult>,
}

/// A tool that the engine has put in the registry.
#[derive(Clone)]
pub(super) struct Claimed {
    pub(super) id: u32,
    pub(super) tool: SendWrapper<Rc<AnyTool>>,
    pub(super) descriptor: Arc<Descriptor>,
    pub(super) stance: Stance,
    /// The engine's way to take it out again, which the front cannot name.
    pub(super) withdraw: fn(&Claimed),
}

impl Mounted {
    /// Runs `claim` as an effect, until the current owner's cleanup or until its route is left.
    pub(crate) fn declare(tool: AnyTool, claim: fn(&Arc<Self>, &Rc<AnyTool>)) -> Arc<Self> {
        let mounted = Arc::new(Self {
            owner: current_owner(),
            route: Route::current(),
            site: tool.site,
            state: Mutex::default(),
            status_changed: ArcTrigger::new(),
            calls_changed: ArcTrigger::new(),
        });
        let (tool, in_effect, in_cleanup) = (Rc::new(tool), mounted.clone(), mounted.clone());
        watch(Box::new(move || {
            if in_effect.route.as_ref().is_some_and(Route::is_left) {
                in_effect.release();
            }
            if !in_effect.is_released() {
                claim(&in_effect, &tool);
            }
        }));
        on_cleanup(move || in_cleanup.release());
        mounted
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn claimed(&self) -> Option<Claimed> {
        self.state().claimed.clone()
    }

    pub(super) fn set_claimed(&self, claimed: Claimed) {
        self.state().claimed = Some(claimed);
    }

    pub(super) fn is_released(&self) -> bool {
        self.state().released
    }

    /// Takes the tool off the page for good.
    pub(crate) fn release(&self) {
        let mut state = self.state();
        state.released = true;
        state.status = ToolStatus::Disabled;
        let (claimed, open_calls) = (state.claimed.take(), state.open_calls.clone());
        drop(state);
        if let Some(claimed) = claimed {
            (claimed.withdraw)(&claimed);
        }
        open_calls.iter().for_each(ToolContext::unmount);
        self.status_changed.notify();
    }

    /// Returns whether the status changed.
    pub(crate) fn set_status(&self, status: ToolStatus) -> bool {
        let mut state = self.state();
        if state.released || state.status == status {
            return false;
        }
        state.status = status;
        drop(state);
        self.status_changed.notify();
        true
    }

    pub(super) fn call_opened(&self, context: ToolContext) {
        self.state().open_calls.push(context);
        self.calls_changed.notify();
    }

    pub(super) fn call_finished(&self, id: u64, result: ToolResult) {
        let mut state = self.state();
        state.open_calls.retain(|open| open.id() != id);
        state.last_result = Some(result);
        drop(state);
        self.calls_changed.notify();
    }

    pub(crate) fn status(&self) -> ToolStatus {
        self.status_changed.track();
        self.state().status.clone()
    }

    pub(crate) fn running(&self) -> usize {
        self.calls_changed.track();
        self.state().open_calls.len()
    }

    pub(crate) fn last_result(&self) -> Option<ToolResult> {
        self.calls_changed.track();
        self.state().last_result.clone()
    }
}
