//! The one answer to "has the page come to rest?", for navigation, actions, forms and the host.

use std::{cell::Cell, time::Duration};

use reactive_graph::{
    signal::ArcTrigger,
    traits::{Notify, Track},
};

use crate::platform::{is_page, next_task, until, within};

/// How long anything waits for the page.
pub(crate) const TIME_LIMIT: Duration = Duration::from_secs(10);

#[derive(Default)]
struct Unrest {
    /// Counts signs that more is about to change.
    activity: Cell<u32>,
    /// A redirect starts a route change before the last has ended.
    route_changes: Cell<u32>,
    routes_entered: Cell<u32>,
    holds: Cell<u32>,
    inquiries: Cell<u32>,
    changed: ArcTrigger,
}

thread_local! {
    static UNREST: Unrest = Unrest::default();
}

fn count(counter: fn(&Unrest) -> &Cell<u32>, step: i32) {
    _ = UNREST.try_with(|unrest| {
        counter(unrest).update(|count| count.saturating_add_signed(step));
        unrest.changed.notify();
    });
}

fn is_above_zero(counter: fn(&Unrest) -> &Cell<u32>) -> bool {
    UNREST.with(|unrest| {
        unrest.changed.track();
        counter(unrest).get() > 0
    })
}

/// Something is loading that may change the page's tools, until this is dropped.
pub(crate) struct Hold {
    /// A server has no page to hold.
    is_counted: bool,
}

impl Hold {
    pub(crate) fn new() -> Self {
        let is_counted = is_page();
        if is_counted {
            count(|unrest| &unrest.holds, 1);
        }
        Self { is_counted }
    }

    /// Holds the page from now until `work` has ended or is dropped.
    #[allow(dead_code, reason = "only optional features load the app's futures")]
    pub(crate) fn during<F: Future>(work: F) -> impl Future<Output = F::Output> {
        let hold = Self::new();
        async move {
            let _hold = hold;
            work.await
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.is_counted {
            count(|unrest| &unrest.holds, -1);
        }
    }
}

#[allow(dead_code, reason = "only the `router` feature hears from the router")]
pub(crate) fn report_route_change(started: bool) {
    count(|unrest| &unrest.routes_entered, started.into());
    count(|unrest| &unrest.route_changes, if started { 1 } else { -1 });
}

/// How many route changes the router has started so far.
pub(super) fn routes_entered() -> u32 {
    UNREST.with(|unrest| unrest.routes_entered.get())
}

/// Whether the router has started a route change and not yet ended it. It subscribes.
pub(crate) fn is_routing() -> bool {
    is_above_zero(|unrest| &unrest.route_changes)
}

/// A task is finding out whether anything is loading, until this is dropped.
pub(super) struct Inquiry(());

impl Inquiry {
    pub(super) fn new() -> Self {
        count(|unrest| &unrest.inquiries, 1);
        Self(())
    }
}

impl Drop for Inquiry {
    fn drop(&mut self) {
        count(|unrest| &unrest.inquiries, -1);
    }
}

/// Whether a route change or a [`Hold`] is under way. It subscribes.
pub(super) fn is_known_to_load() -> bool {
    is_routing() || is_above_zero(|unrest| &unrest.holds)
}

/// Whether anything is loading, or may be. It subscribes.
pub(crate) fn is_loading() -> bool {
    is_known_to_load() || is_above_zero(|unrest| &unrest.inquiries)
}

/// Makes whoever waits for the page to [settle] wait for another task.
pub(crate) fn expect_changes() {
    UNREST.with(|unrest| unrest.activity.update(|count| count.wrapping_add(1)));
}

/// Waits until effects have run and the registry has taken in their tools.
pub(crate) async fn settle() {
    let activity = || UNREST.with(|unrest| unrest.activity.get());
    // A page that never stops changing must not hold the answer.
    for _ in 0..12 {
        let before = activity();
        next_task().await;
        if activity() == before {
            break;
        }
    }
}

/// Waits until the page has settled with `is_busy` false.
pub(crate) async fn settle_until_not(is_busy: impl Fn() -> bool + Clone + 'static) {
    settle().await;
    while is_busy() {
        let is_busy = is_busy.clone();
        until(move || !is_busy()).await;
        settle().await;
    }
}

/// Waits until the page has settled with nothing loading. False if that takes too long.
pub(crate) async fn come_to_rest() -> bool {
    let at_rest = settle_until_not(is_loading);
    within(TIME_LIMIT, at_rest).await.is_some()
}
