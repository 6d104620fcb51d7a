//! Knowing when a navigation has ended.

use std::{
    collections::BTreeSet,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use futures::channel::oneshot;
use leptos::{prelude::*, reactive::wrappers::write::SignalSetter};
use serde::Serialize;

use crate::{
    page::{self, wait},
    tool::{ToolContext, ToolError},
};

const TIME_LIMIT: Duration = Duration::from_secs(10);

/// Where a navigation ended, and what it did to the tools.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The path, query and fragment, after any redirects.
    pub location: String,
    /// The names of the tools that are new.
    pub tools_added: Vec<String>,
    /// The names of the tools that are gone.
    pub tools_removed: Vec<String>,
    /// The page had not finished loading after ten seconds, so more may change.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub still_loading: bool,
}

/// How many route changes are under way. A redirect starts one before the last has ended.
#[derive(Clone, Default)]
pub(super) struct Routing {
    under_way: Arc<AtomicUsize>,
    /// One of them outlasted the time limit. It may never end, so the next change starts a new count.
    overdue: Arc<AtomicBool>,
}

/// The value for `<Router set_is_routing=..>`, which is the router's only word on when a route has
/// rendered. With it, the router keeps the old page until the new one's resources have loaded.
pub fn track_routing() -> SignalSetter<bool> {
    let routing = Routing::default();
    provide_context(routing.clone());
    SignalSetter::map(move |started| {
        let before = if routing.overdue.swap(false, Relaxed) { 0 } else { routing.under_way.load(Relaxed) };
        routing.under_way.store(if started { before + 1 } else { before.saturating_sub(1) }, Relaxed);
        wait::changed();
    })
}

pub(super) fn routing() -> Result<Routing, String> {
    use_context().ok_or_else(|| "it must be inside `<Router set_is_routing=track_routing()>`".into())
}

fn tool_names() -> BTreeSet<String> {
    page::read(|registry| registry.holders().map(|claim| claim.descriptor.name.clone()).collect())
}

fn location() -> String {
    let location = window().location();
    [location.pathname(), location.search(), location.hash()].into_iter().flatten().collect()
}

impl ToolContext {
    /// Waits until the route that the handler goes to has rendered and its tools are listed.
    ///
    /// Call it just before or after navigating, or before the request that redirects. From then on
    /// the call answers even if the navigation unmounts its tool.
    ///
    /// It fails outside a `<Router>` that has [`track_routing`].
    pub fn wait_for_navigation(&self) -> impl Future<Output = Result<Arrival, ToolError>> + use<> {
        self.outlive_tool();
        let start = routing().map(|routing| (routing, location(), tool_names()));
        async move {
            let (routing, from, before) = start.map_err(|cause| format!("The tool cannot wait for the page: {cause}."))?;
            let still_loading = wait::within(TIME_LIMIT, routing.come_to_rest(&from)).await.is_none();
            routing.overdue.store(still_loading, Relaxed);
            let after = tool_names();
            Ok(Arrival {
                location: location(),
                tools_added: after.difference(&before).cloned().collect(),
                tools_removed: before.difference(&after).cloned().collect(),
                still_loading,
            })
        }
    }
}

impl Routing {
    async fn come_to_rest(&self, from: &str) {
        page::settle().await;
        if location() == from {
            // The router follows a server function's redirect at the next frame, if there is one.
            let (sender, frame) = oneshot::channel::<()>();
            request_animation_frame(move || drop(sender));
            wait::within(Duration::from_millis(100), frame).await;
            page::settle().await;
        }
        while self.under_way.load(Relaxed) > 0 {
            wait::until(|| (self.under_way.load(Relaxed) == 0).then_some(())).await;
            page::settle().await;
        }
    }
}
