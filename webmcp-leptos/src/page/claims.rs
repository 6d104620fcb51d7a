//! Where the engine starts, and takes in the tools that components declare.

use std::{cell::Cell, rc::Rc, sync::Arc};

use reactive_graph::owner::Owner;
use send_wrapper::SendWrapper;

use super::{
    Mounted, PageRegistry, boundaries::Boundaries, demand, dispatch, listing, mounted::Claimed,
};
use crate::{
    platform::{IN_BROWSER, Listener, spawn, until},
    registry::Claim,
    tool::{AnyTool, Stance},
};

thread_local! {
    /// How many tools have been claimed, once the engine has started.
    static CLAIMS: Cell<Option<u32>> = const { Cell::new(None) };
}

/// Connects to the host, now or when one arrives. A second call does nothing.
pub(crate) fn start() {
    if CLAIMS.get().is_some() {
        return;
    }
    CLAIMS.set(Some(0));
    if !IN_BROWSER {
        return;
    }
    // A task that crashes stalls those queued behind it, until another is spawned.
    let window = leptos::prelude::window();
    std::mem::forget(Listener::new(&window, "error", |_| {
        spawn(Box::pin(async {}))
    }));
    spawn(Box::pin(async {
        until(|| demand::host().is_some()).await;
        if let Some(context) = demand::host() {
            listing::connect(context, dispatch::call_from_host);
        }
    }));
}

/// Reads the registry, and subscribes to each batch of changes to its claims.
pub(crate) fn read<T>(read: impl FnOnce(&PageRegistry) -> T) -> T {
    start();
    listing::track_claims();
    listing::look(read)
}

/// Brings a tool's claim in line with its signals. It is the body of the tool's effect.
pub(crate) fn claim(mounted: &Arc<Mounted>, tool: &Rc<AnyTool>) {
    start();
    Boundaries::around(Owner::current()).hold_page_while_loading();
    let (descriptor, mut stance) = tool.describe();
    if stance == Stance::Active
        && mounted
            .route
            .as_ref()
            .is_some_and(|route| !route.is_current())
    {
        stance = Stance::Leaving;
    }
    let before = mounted.claimed();
    let is_same = |known: &Claimed| *known.descriptor == descriptor && known.stance == stance;
    if before.as_ref().is_some_and(is_same) {
        return;
    }
    let claimed = Claimed {
        id: before.as_ref().map_or_else(next_id, |known| known.id),
        tool: SendWrapper::new(tool.clone()),
        descriptor: Arc::new(descriptor),
        stance,
        withdraw,
    };
    before.iter().for_each(withdraw);
    let claim = Claim {
        id: claimed.id,
        site: mounted.site,
        descriptor: claimed.descriptor.clone(),
        stance: claimed.stance.clone(),
        tool: mounted.clone(),
    };
    mounted.set_claimed(claimed);
    listing::edit(|registry| registry.claim(claim));
}

fn next_id() -> u32 {
    let id = CLAIMS.get().unwrap_or_default();
    CLAIMS.set(Some(id + 1));
    id
}

fn withdraw(claimed: &Claimed) {
    listing::edit(|registry| registry.release(&claimed.descriptor.name, claimed.id));
}
