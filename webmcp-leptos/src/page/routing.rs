//! Knowing when a client-side navigation has ended.

use std::{
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::channel::oneshot;
use leptos::prelude::{document, request_animation_frame, use_context, window};

use super::{settle, wait};

const TIME_LIMIT: Duration = Duration::from_secs(10);
const FRAME_LIMIT: Duration = Duration::from_millis(500);

/// The path, query and fragment.
pub(crate) fn location() -> String {
    let location = window().location();
    [location.pathname(), location.search(), location.hash()]
        .into_iter()
        .flatten()
        .collect()
}

/// What a router has reported. It is a context.
#[derive(Clone, Default)]
pub(crate) struct Routing {
    /// A redirect starts a route change before the last has ended.
    under_way: Arc<AtomicUsize>,
    starts: Arc<AtomicUsize>,
}

impl Routing {
    pub(crate) fn current() -> Option<Self> {
        use_context()
    }

    #[cfg(any(feature = "router", feature = "manifest"))]
    pub(crate) fn report(&self, started: bool) {
        let before = self.under_way.load(Relaxed);
        self.under_way.store(
            if started {
                before + 1
            } else {
                before.saturating_sub(1)
            },
            Relaxed,
        );
        self.starts.fetch_add(started.into(), Relaxed);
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
        let starts = self.starts.load(Relaxed);
        let rest = async {
            self.rendered_after(async {}).await;
            // Leptos follows a server function's redirect at the next frame.
            loop {
                let (before, mut had_frame) = (location(), false);
                self.rendered_after(async { had_frame = next_frame().await })
                    .await;
                if location() == before {
                    return had_frame
                        || leaving != Some(&before)
                        || self.starts.load(Relaxed) != starts;
                }
            }
        };
        wait::within(TIME_LIMIT, rest).await == Some(true)
    }

    async fn rendered_after(&self, start: impl Future<Output = ()>) {
        let is_idle = || self.under_way.load(Relaxed) == 0;
        let rendered = async {
            start.await;
            settle().await;
            while !is_idle() {
                wait::until(|| is_idle().then_some(())).await;
                settle().await;
            }
        };
        #[cfg(feature = "router")]
        let rendered = super::loads::with_resources(rendered);
        rendered.await;
    }
}

/// False if there is none, as in a hidden tab.
async fn next_frame() -> bool {
    if document().hidden() {
        return false;
    }
    let (sender, frame) = oneshot::channel();
    request_animation_frame(move || _ = sender.send(()));
    wait::within(FRAME_LIMIT, frame).await == Some(Ok(()))
}
