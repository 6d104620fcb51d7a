//! Knowing when a client-side navigation has ended.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::channel::oneshot;
use leptos::prelude::{request_animation_frame, use_context, window};

use super::{settle, wait};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// The path, query and fragment.
pub(crate) fn location() -> String {
    let location = window().location();
    [location.pathname(), location.search(), location.hash()].into_iter().flatten().collect()
}

/// What a router has reported. It is a context.
#[derive(Clone, Default)]
pub(crate) struct Routing {
    /// A redirect starts a route change before the last has ended.
    under_way: Arc<AtomicUsize>,
    /// A change outlasted the time limit. It may never end, so the next one starts a new count.
    overdue: Arc<AtomicBool>,
}

impl Routing {
    pub(crate) fn current() -> Option<Self> {
        use_context()
    }

    #[cfg(any(feature = "router", feature = "manifest"))]
    pub(crate) fn report(&self, started: bool) {
        let before = if self.overdue.swap(false, Relaxed) { 0 } else { self.under_way.load(Relaxed) };
        self.under_way.store(if started { before + 1 } else { before.saturating_sub(1) }, Relaxed);
        wait::changed();
    }

    /// Counts as a route change until the result is dropped.
    #[cfg(feature = "manifest")]
    pub(crate) fn hold(self) -> impl Send {
        struct Held(Routing);

        impl Drop for Held {
            fn drop(&mut self) {
                self.0.report(false);
            }
        }

        self.report(true);
        Held(self)
    }

    /// Waits until the route has rendered and its tools are listed. False if that takes too long.
    /// If the page is still at `leaving`, a navigation may be about to start.
    pub(crate) async fn come_to_rest(&self, leaving: Option<&str>) -> bool {
        let is_idle = || self.under_way.load(Relaxed) == 0;
        let rest = async {
            settle().await;
            if leaving.is_some_and(|from| from == location()) {
                // The router follows a server function's redirect at the next frame, if there is one.
                let (sender, frame) = oneshot::channel::<()>();
                request_animation_frame(move || drop(sender));
                wait::within(Duration::from_millis(100), frame).await;
                settle().await;
            }
            while !is_idle() {
                wait::until(|| is_idle().then_some(())).await;
                settle().await;
            }
        };
        let arrived = wait::within(TIME_LIMIT, rest).await.is_some();
        self.overdue.store(!arrived, Relaxed);
        arrived
    }
}
