//! Waiting for loads that nobody reports, such as the resources of a nested route that is entered.
//!
//! They are found in two ways. An open transition hears of resources, but not of those that came
//! with the server's HTML, and in Leptos 0.9 of none. What it misses is known by its requests.

use std::time::Duration;

use futures::future::LocalBoxFuture;
use reactive_graph::{
    signal::ArcRwSignal,
    traits::{Update, With, WithUntracked},
    transition::AsyncTransition,
};

use super::{
    Requests,
    rest::{self, Inquiry, TIME_LIMIT, is_known_to_load, settle, settle_until_not},
};
use crate::platform::{location, next_frame, now, sleep, until, within};

/// How many loads in a row are followed, where each one's content starts the next.
const DEPTH: usize = 3;

/// How long a navigation waits for a request, which may be a long poll.
const PATIENCE: Duration = Duration::from_secs(3);

/// How long a page has to draw what a response brought.
const DRAWING: Duration = Duration::from_millis(50);

thread_local! {
    /// Leptos has one slot for the current transition, so ours must end in the reverse of their
    /// order. Each has a number above those that were open when it began.
    static OPEN: ArcRwSignal<Vec<u32>> = ArcRwSignal::default();
}

struct OpenTransition(u32);

impl OpenTransition {
    fn new() -> Self {
        let last = OPEN.with(|open| open.with_untracked(|open| open.last().copied()));
        let number = last.map_or(0, |last| last + 1);
        OPEN.with(|open| open.update(|open| open.push(number)));
        Self(number)
    }
}

impl Drop for OpenTransition {
    fn drop(&mut self) {
        _ = OPEN.try_with(|open| open.update(|open| open.retain(|other| *other != self.0)));
    }
}

fn innermost() -> Option<u32> {
    OPEN.with(|open| open.with(|open| open.last().copied()))
}

/// Runs `start`, and waits until the page is at rest with all that it set loading. False if that
/// takes too long, or if requests are still open after `patience`.
pub(crate) async fn rest_after(start: LocalBoxFuture<'_, ()>, patience: Duration) -> bool {
    let (_inquiry, mut requests) = (Inquiry::new(), Requests::watch());
    let at_rest = async {
        with_resources(start).await;
        let deadline = now() + patience;
        let mut are_answered = true;
        while are_answered && requests.nth(0).is_some() {
            let left = deadline.saturating_sub(now());
            let drawn = async {
                are_answered = !left.is_zero() && within(left, requests.drain()).await.is_some();
                sleep(DRAWING).await;
            };
            with_resources(Box::pin(drawn)).await;
        }
        are_answered
    };
    within(TIME_LIMIT, at_rest).await == Some(true)
}

/// Waits until a navigation and its redirects have ended. False if more may yet change. If the
/// page is still at `leaving`, a navigation may be about to start.
pub(crate) async fn rest_after_navigation(leaving: Option<&str>) -> bool {
    let routes_before = rest::routes_entered();
    let arrived = async {
        let mut is_at_rest = rest_after(Box::pin(async {}), PATIENCE).await;
        // Leptos follows a server function's redirect at the next frame.
        while is_at_rest {
            let (before, mut had_frame) = (location(), false);
            let frame = Box::pin(async { had_frame = next_frame().await });
            is_at_rest = rest_after(frame, PATIENCE).await;
            if location() == before {
                let has_moved = leaving != Some(&before) || rest::routes_entered() != routes_before;
                return is_at_rest && (had_frame || has_moved);
            }
        }
        false
    };
    within(TIME_LIMIT, arrived).await == Some(true)
}

/// Keeps the page from counting as at rest until the resources of a starting route have loaded.
#[cfg(feature = "router")]
pub(crate) fn follow_route_change() {
    if innermost().is_some() {
        return;
    }
    let mut following = Box::pin(async { _ = rest_after(Box::pin(async {}), PATIENCE).await });
    // It must begin before the router's own transition does, so that it ends after it.
    if futures::FutureExt::now_or_never(following.as_mut()).is_none() {
        crate::platform::spawn(following);
    }
}

/// Runs `work`, and then waits for what is known to load, and the resources that started meanwhile.
async fn with_resources(work: LocalBoxFuture<'_, ()>) {
    let mut work: LocalBoxFuture<'_, ()> = Box::pin(async {
        work.await;
        settle_until_not(is_known_to_load).await;
    });
    for _ in 0..DEPTH {
        work = Box::pin(one_round(work));
    }
    work.await;
    // A resource tells only the innermost transition, which may be that of an overlapping call.
    until(|| innermost().is_none()).await;
}

async fn one_round(work: LocalBoxFuture<'_, ()>) {
    let open = OpenTransition::new();
    let number = open.0;
    AsyncTransition::run(async || {
        work.await;
        until(move || innermost() == Some(number)).await;
    })
    .await;
    settle().await;
}
