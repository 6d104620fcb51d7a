//! Knowing when a client-side navigation has ended.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::channel::oneshot;
use leptos::prelude::{request_animation_frame, use_context, window};

use super::{settle, wait};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const FRAME_LIMIT: Duration = Duration::from_millis(500);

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
}

impl Routing {
    pub(crate) fn current() -> Option<Self> {
        use_context()
    }

    #[cfg(any(feature = "router", feature = "manifest"))]
    pub(crate) fn report(&self, started: bool) {
        let before = self.under_way.load(Relaxed);
        self.under_way.store(if started { before + 1 } else { before.saturating_sub(1) }, Relaxed);
        wait::changed();
    }

    /// Counts as a route change of the current router until `work` has ended or is dropped.
    #[cfg(any(feature = "router", feature = "manifest"))]
    pub(crate) fn during<F: Future>(work: F) -> impl Future<Output = F::Output> {
        struct Held(Routing);

        impl Drop for Held {
            fn drop(&mut self) {
                self.0.report(false);
            }
        }

        let routing = Self::current().filter(|_| super::runtime::IN_BROWSER);
        let held = routing.inspect(|routing| routing.report(true)).map(Held);
        async move {
            let _held = held;
            work.await
        }
    }

    /// Waits until the route has rendered and its tools are listed. False if more may yet change.
    /// If the page is still at `leaving`, a navigation may be about to start.
    pub(crate) async fn come_to_rest(&self, leaving: Option<&str>) -> bool {
        let is_idle = || self.under_way.load(Relaxed) == 0;
        let rest = async {
            settle().await;
            let mut is_certain = true;
            if leaving.is_some_and(|from| from == location()) {
                // The router follows a server function's redirect at the next frame, and a hidden tab has none.
                let (sender, frame) = oneshot::channel();
                request_animation_frame(move || _ = sender.send(()));
                is_certain = wait::within(FRAME_LIMIT, frame).await == Some(Ok(()));
                settle().await;
            }
            while !is_idle() {
                wait::until(|| is_idle().then_some(())).await;
                settle().await;
            }
            is_certain || leaving.is_some_and(|from| from != location())
        };
        #[cfg(feature = "router")]
        let rest = with_resources(rest);
        wait::within(TIME_LIMIT, rest).await == Some(true)
    }
}

/// Also waits for the resources that start loading during `work`, as the router leaves out those of a
/// nested route that it enters. Each layer waits for what the content of the one inside it loads in turn.
#[cfg(feature = "router")]
fn with_resources<'a>(work: impl Future<Output = bool> + 'a) -> impl Future<Output = bool> {
    let work: futures::future::LocalBoxFuture<'a, bool> = Box::pin(work);
    (0..3).fold(work, |inner, _| {
        Box::pin(async {
            let output = reactive_graph::transition::AsyncTransition::run(|| inner).await;
            settle().await;
            output
        })
    })
}
