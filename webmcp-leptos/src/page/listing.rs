//! The page's registry, kept in step with the host.

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
};

use leptos::prelude::{ArcTrigger, Notify, Owner, Track, untrack, window};
use web_sys::Event;

use super::{Mounted, rest, statuses::report};
use crate::{
    host::{Budget, Host, HostCall, HostKind, HostLimits, ModelContext, Plan},
    platform::{next_task, spawn, watch},
    registry::{Registry, ToolStatus},
    tool::Descriptor,
};

pub(crate) type PageRegistry = Registry<Arc<Mounted>>;

pub(super) struct Listing {
    registry: RefCell<PageRegistry>,
    host: OnceCell<Host>,
    /// Present if the host has caps. It then stands between the registry and the host.
    pub(super) budget: OnceCell<RefCell<Budget>>,
    /// The names by which such a host's open calls came in.
    pub(super) entries_in_use: RefCell<Vec<String>>,
    flush_scheduled: Cell<bool>,
    awaiting_rest: Cell<bool>,
    /// Counts the batches of changes to what the host should list.
    pub(super) version: Cell<u32>,
    claims_changed: ArcTrigger,
}

thread_local! {
    static LISTING: Rc<Listing> = Rc::new(Listing {
        registry: RefCell::new(Registry::new()),
        host: OnceCell::new(),
        budget: OnceCell::new(),
        entries_in_use: RefCell::default(),
        flush_scheduled: Cell::new(false),
        awaiting_rest: Cell::new(false),
        version: Cell::new(0),
        claims_changed: ArcTrigger::new(),
    });
}

pub(super) fn listing() -> Rc<Listing> {
    LISTING.with(Rc::clone)
}

pub(super) fn connect(context: ModelContext, on_call: fn(HostCall)) {
    let (listing, limits) = (listing(), HostLimits::of_page());
    if limits.apply_to(&context) {
        _ = listing.budget.set(RefCell::new(Budget::new(limits)));
    }
    if let Some(host) = Host::connect(context, on_call, take_verdict) {
        _ = listing.host.set(host);
        edit(Registry::host_arrived);
    }
    let lasting = Owner::default();
    lasting.with(|| {
        watch(Box::new(|| {
            // Whatever starts or ends loading may change the tools.
            rest::is_loading();
            untrack(publish_at_rest);
        }));
    });
    std::mem::forget(lasting);
}

pub(super) fn look<T>(read: impl FnOnce(&PageRegistry) -> T) -> T {
    read(&listing().registry.borrow())
}

pub(super) fn track_claims() {
    listing().claims_changed.track();
}

pub(super) fn host_kind() -> Option<HostKind> {
    listing().host.get().map(|host| host.kind)
}

/// Changes the registry. The host hears of it a task later, when a route change has run both the
/// new page's effects and the old page's cleanups, and the two can cancel out.
pub(super) fn edit(change: impl FnOnce(&mut PageRegistry)) {
    let listing = listing();
    change(&mut listing.registry.borrow_mut());
    if listing.flush_scheduled.replace(true) {
        return;
    }
    rest::expect_changes();
    let next_task = next_task();
    spawn(Box::pin(async move {
        next_task.await;
        listing.flush_scheduled.set(false);
        listing.flush();
    }));
}

/// Each verdict arrives in a task of its own, and needs no further one unless changes are waiting.
fn take_verdict(name: &str, serial: u32, verdict: Result<(), String>) {
    let listing = listing();
    listing.registry.borrow_mut().settle(name, serial, verdict);
    if !listing.flush_scheduled.get() {
        listing.flush();
    }
}

/// Asks agents to wait until the page is at rest. A host with caps hears of changes only then, so
/// that start-up or a route change costs it one.
pub(super) fn publish_at_rest() {
    let listing = listing();
    if listing.awaiting_rest.get() {
        return;
    }
    let waiting = listing.host.get().and_then(Host::ask_to_wait);
    if waiting.is_none() && listing.budget.get().is_none() {
        return;
    }
    listing.awaiting_rest.set(true);
    spawn(Box::pin(async move {
        rest::come_to_rest().await;
        listing.awaiting_rest.set(false);
        listing.publish(listing.plan());
        if waiting.is_some() {
            // The page's first script has kept agents waiting until this event.
            next_task().await;
            _ = Event::new("webmcp-ready").map(|ready| window().dispatch_event(&ready));
        }
        drop(waiting);
    }));
}

impl Listing {
    fn flush(&self) {
        let Some(changes) = self.registry.borrow_mut().reconcile() else {
            return;
        };
        rest::expect_changes();
        let changes_list = !changes.withdraw.is_empty() || !changes.offer.is_empty();
        self.version.update(|count| count + u32::from(changes_list));
        match (self.host.get(), self.budget.get()) {
            (Some(host), None) => {
                changes.withdraw.iter().for_each(|name| host.withdraw(name));
                for (serial, descriptor) in &changes.offer {
                    host.offer(descriptor, *serial);
                }
            }
            _ if changes_list => publish_at_rest(),
            _ => {}
        }
        report(changes.statuses);
        if changes.edited {
            self.claims_changed.notify();
        }
    }

    pub(super) fn wanted(&self) -> Vec<Arc<Descriptor>> {
        let registry = self.registry.borrow();
        let listings = registry.listings();
        listings.map(|entry| entry.descriptor.clone()).collect()
    }

    /// The next change of a host with caps, which is then counted as made. It is `None` if that
    /// would withdraw a tool during its call, which may cost the answer.
    pub(super) fn plan(&self) -> Option<Plan> {
        let mut budget = self.budget.get()?.borrow_mut();
        let plan = budget.plan(&self.wanted());
        let in_use = self.entries_in_use.borrow();
        if plan.withdraw.iter().any(|tool| in_use.contains(&tool.name)) {
            return None;
        }
        budget.spend(&plan);
        Some(plan)
    }

    pub(super) fn publish(&self, plan: Option<Plan>) {
        let Some((plan, host)) = plan.zip(self.host.get()) else {
            return;
        };
        plan.withdraw
            .iter()
            .for_each(|tool| host.withdraw(&tool.name));
        let mut pending = Vec::new();
        for entry in self.registry.borrow().listings() {
            if entry.status == ToolStatus::Pending {
                pending.push((entry.descriptor.clone(), entry.serial));
            }
        }
        for tool in &plan.offer {
            let at = pending.iter().position(|(other, _)| other == tool);
            host.offer(tool, at.map_or(0, |at| pending.swap_remove(at).1));
        }
        // The rest are listed already, or are reached through the gateway.
        for (tool, serial) in pending {
            edit(|registry| registry.settle(&tool.name, serial, Ok(())));
        }
    }
}
