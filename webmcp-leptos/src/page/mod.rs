//! The page-wide state: one registry, kept in step with the host.
//!
//! It is reached only from effects and from tasks that they start, so a server has none. No borrow
//! is held while the app's code or the host's runs.

mod calls;
mod line;
#[cfg(feature = "router")]
mod loads;
mod mounted;
mod panic;
mod routing;
pub(crate) mod runtime;
mod stack;
pub(crate) mod wait;

use std::{
    cell::{Cell, OnceCell, RefCell},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use reactive_graph::{
    signal::ArcTrigger,
    traits::{Notify, Track},
};

pub(crate) use self::{
    calls::{OBSERVERS, call_from_page},
    line::{Line, Place},
    mounted::Mounted,
    routing::{Routing, location},
    stack::Stack,
};
use crate::{
    host::{Host, HostKind},
    registry::{Registry, ToolStatus},
};

pub(crate) type PageRegistry = Registry<Arc<Mounted>>;

struct Page {
    registry: RefCell<PageRegistry>,
    host: OnceCell<Host>,
    started: Cell<bool>,
    flush_scheduled: Cell<bool>,
    /// Counts flushes and other signs that more is about to change.
    activity: Cell<u32>,
    claims_changed: ArcTrigger,
    host_arrived: ArcTrigger,
}

impl Page {
    fn new() -> Rc<Self> {
        Rc::new(Self {
            registry: RefCell::new(Registry::new()),
            host: OnceCell::new(),
            started: Cell::new(false),
            flush_scheduled: Cell::new(false),
            activity: Cell::new(0),
            claims_changed: ArcTrigger::new(),
            host_arrived: ArcTrigger::new(),
        })
    }
}

thread_local! {
    static PAGE: Rc<Page> = Page::new();
}

/// The page, started by its first use.
fn page() -> Rc<Page> {
    let page = PAGE.with(Rc::clone);
    if !page.started.replace(true) && runtime::IN_BROWSER {
        panic::install_hook();
        if !connect() {
            runtime::spawn(Box::pin(await_host()));
        }
    }
    page
}

/// Connects to the host if there is one by now.
fn connect() -> bool {
    let page = page();
    if page.host.get().is_none()
        && runtime::IN_BROWSER
        && let Some(host) = Host::find(calls::call_from_host, take_verdict)
    {
        _ = page.host.set(host);
        edit(Registry::host_arrived);
        page.host_arrived.notify();
    }
    page.host.get().is_some()
}

/// Each verdict arrives in a task of its own, and needs no further one unless other changes are waiting.
fn take_verdict(name: &str, serial: u32, verdict: Result<(), String>) {
    let page = page();
    page.registry.borrow_mut().settle(name, serial, verdict);
    if !page.flush_scheduled.get() {
        flush(&page);
    }
}

/// An extension or a polyfill can add a host at any time, and nothing announces it.
async fn await_host() {
    let mut pause = Duration::from_millis(25);
    while !connect() {
        runtime::sleep(pause).await;
        pause = (pause * 2).min(Duration::from_secs(1));
    }
}

/// Changes the registry. The host hears of it a task later, when a route change has run both the new
/// page's effects and the old page's cleanups, and the two can cancel out.
fn edit(change: impl FnOnce(&mut PageRegistry)) {
    let page = page();
    change(&mut page.registry.borrow_mut());
    schedule_flush(page);
}

fn schedule_flush(page: Rc<Page>) {
    if !page.flush_scheduled.replace(true) {
        let next_task = runtime::next_task();
        runtime::spawn(Box::pin(async move {
            next_task.await;
            page.flush_scheduled.set(false);
            flush(&page);
        }));
    }
}

fn flush(page: &Page) {
    let Some(changes) = page.registry.borrow_mut().reconcile() else {
        return;
    };
    expect_changes();
    if let Some(host) = page.host.get() {
        changes.withdraw.iter().for_each(|name| host.withdraw(name));
        changes
            .offer
            .iter()
            .for_each(|(serial, descriptor)| host.offer(descriptor, *serial));
    }
    let mut last_report = String::new();
    for (tool, status) in changes.statuses {
        if !tool.set_status(status.clone()) {
            continue;
        }
        let (report, log): (_, fn(&str)) = match status {
            ToolStatus::Failed(reason) => (
                format!("WebMCP tool \"{}\" failed: {reason}.", tool.name()),
                runtime::log_error,
            ),
            ToolStatus::Shadowed if cfg!(debug_assertions) => (
                format!(
                    "WebMCP tool \"{}\" is declared twice. The newer one answers.",
                    tool.name()
                ),
                runtime::log_warning,
            ),
            _ => continue,
        };
        // The rows of a list fail together, for one reason.
        if report != last_report {
            log(&report);
            last_report = report;
        }
    }
    if changes.edited {
        page.claims_changed.notify();
    }
}

/// Makes whoever waits for the page to [settle] wait for another task.
pub(crate) fn expect_changes() {
    PAGE.with(|page| page.activity.set(page.activity.get().wrapping_add(1)));
}

/// Waits until effects have run and the host has been told of their tools.
pub(crate) async fn settle() {
    let page = page();
    // A flush can run effects that declare more tools. A page that never rests must not hold the answer.
    for _ in 0..8 {
        let before = page.activity.get();
        runtime::next_task().await;
        flush(&page);
        if page.activity.get() == before {
            break;
        }
    }
}

/// Reads the registry, and subscribes to each batch of changes to its claims.
pub(crate) fn read<T>(read: impl FnOnce(&PageRegistry) -> T) -> T {
    let page = page();
    page.claims_changed.track();
    read(&page.registry.borrow())
}

/// Subscribes to the arrival of a host.
pub(crate) fn host_kind() -> Option<HostKind> {
    let page = page();
    page.host_arrived.track();
    page.host.get().map(|host| host.kind)
}
