use std::{
    panic::Location,
    rc::Rc,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU32, Ordering},
    },
};

use reactive_graph::{
    owner::{WeakOwner, on_cleanup},
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use send_wrapper::SendWrapper;

use super::runtime;
use crate::{
    registry::{Claim, ToolStatus},
    tool::{AnyTool, Descriptor, Stance, ToolContext, ToolResult},
};

/// A tool from its declaration to its cleanup. Handles share it, so it is `Send + Sync`.
pub(crate) struct Mounted {
    pub(super) owner: Option<WeakOwner>,
    pub(crate) site: &'static Location<'static>,
    state: Mutex<State>,
    status_changed: ArcTrigger,
    calls_changed: ArcTrigger,
}

#[derive(Default)]
struct State {
    /// Set by the first effect, so never on a server, where it could be dropped on another thread.
    live: Option<Live>,
    released: bool,
    status: ToolStatus,
    open_calls: Vec<ToolContext>,
    last_result: Option<ToolResult>,
}

struct Live {
    id: u32,
    tool: SendWrapper<Rc<AnyTool>>,
    descriptor: Arc<Descriptor>,
    stance: Stance,
}

impl Mounted {
    /// Registers `tool` from the current owner's mount to its cleanup.
    pub(crate) fn declare(tool: AnyTool) -> Arc<Self> {
        let mounted = Arc::new(Self {
            owner: runtime::current_owner(),
            site: tool.site,
            state: Mutex::default(),
            status_changed: ArcTrigger::new(),
            calls_changed: ArcTrigger::new(),
        });
        let (tool, in_effect, in_cleanup) = (Rc::new(tool), mounted.clone(), mounted.clone());
        runtime::watch(Box::new(move || in_effect.claim(&tool)));
        on_cleanup(move || in_cleanup.release());
        mounted
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claim(self: &Arc<Self>, tool: &Rc<AnyTool>) {
        static MOUNTS: AtomicU32 = AtomicU32::new(0);
        if self.state().released {
            return;
        }
        let (descriptor, stance) = tool.describe();
        let mut state = self.state();
        if state
            .live
            .as_ref()
            .is_some_and(|live| *live.descriptor == descriptor && live.stance == stance)
        {
            return;
        }
        let before = state.live.take();
        let id = before
            .as_ref()
            .map_or_else(|| MOUNTS.fetch_add(1, Ordering::Relaxed), |live| live.id);
        let descriptor = Arc::new(descriptor);
        let claim = Claim {
            id,
            site: self.site,
            descriptor: descriptor.clone(),
            stance: stance.clone(),
            tool: self.clone(),
        };
        state.live = Some(Live {
            id,
            tool: SendWrapper::new(tool.clone()),
            descriptor,
            stance,
        });
        drop(state);
        super::edit(|registry| {
            if let Some(before) = &before {
                registry.release(&before.descriptor.name, id);
            }
            registry.claim(claim);
        });
    }

    pub(crate) fn release(&self) {
        let (live, open_calls) = {
            let mut state = self.state();
            state.released = true;
            state.status = ToolStatus::Disabled;
            (state.live.take(), state.open_calls.clone())
        };
        if let Some(live) = live {
            super::edit(|registry| registry.release(&live.descriptor.name, live.id));
        }
        open_calls.iter().for_each(ToolContext::unmount);
        self.status_changed.notify();
    }

    pub(super) fn tool(&self) -> Option<Rc<AnyTool>> {
        self.state().live.as_ref().map(|live| Rc::clone(&live.tool))
    }

    pub(super) fn name(&self) -> String {
        self.state()
            .live
            .as_ref()
            .map(|live| live.descriptor.name.clone())
            .unwrap_or_default()
    }

    /// Returns whether the status changed.
    pub(super) fn set_status(&self, status: ToolStatus) -> bool {
        let changed = {
            let mut state = self.state();
            !state.released && std::mem::replace(&mut state.status, status) != state.status
        };
        if changed {
            self.status_changed.notify();
        }
        changed
    }

    pub(super) fn call_opened(&self, context: ToolContext) {
        self.state().open_calls.push(context);
        self.calls_changed.notify();
    }

    pub(super) fn call_finished(&self, context: &ToolContext, result: ToolResult) {
        let mut state = self.state();
        state.open_calls.retain(|open| !open.is(context));
        state.last_result = Some(result);
        drop(state);
        self.calls_changed.notify();
        if self.state().open_calls.is_empty() {
            super::wait::changed();
        }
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
