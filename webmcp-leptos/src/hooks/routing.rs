//! The `navigate` tool, and what the router and the app report of a route change.

use leptos::{prelude::*, reactive::wrappers::write::SignalSetter};

use super::{
    ToolHandle,
    door::{self, Engine},
    schemas, use_webmcp_tool,
};
use crate::{
    navigation::{Arrival, IntoPages},
    page::{
        demand,
        rest::{self, Hold},
    },
    tool::{AnyTool, ToolContext, ToolError, local_run},
};

const DESCRIPTION: &str = "Go to another page of this site. Each page has tools of its own.";

/// Offers a `navigate` tool that goes to one of `pages`, and nowhere else.
///
/// `pages` is a list, or a closure that makes one from signals, such as who is signed in. The tool
/// answers with an [`Arrival`]. Call it inside a `<Router>` that has [`track_routing`].
///
/// # On the server
///
/// Nothing is registered.
#[track_caller]
pub fn use_navigate_tool<Kind>(pages: impl IntoPages<Kind>) -> ToolHandle {
    let pages = pages.into_pages().0;
    let (for_schema, tracked) = (pages.clone(), check_tracked());
    let schema = schemas::remembered(Box::new(move || {
        tracked?;
        schemas::engine()?.navigate_schema(&for_schema())
    }));
    let run = local_run(Box::new(move |input, context| {
        Ok(door::for_call()?.navigate(pages(), input.clone(), context))
    }));
    use_webmcp_tool(AnyTool::new(
        "navigate".into(),
        DESCRIPTION.into(),
        schema,
        run,
    ))
}

/// In context below a router that reports its route changes.
#[derive(Clone)]
struct Tracked;

/// The value for `<Router set_is_routing=..>`, which is the router's only word on when a route has
/// rendered. With it, the router keeps the old page until the new one's resources have loaded.
pub fn track_routing() -> SignalSetter<bool> {
    provide_context(Tracked);
    SignalSetter::map(|started| untrack(|| report(started)))
}

fn report(started: bool) {
    rest::report_route_change(started);
    if started
        && demand::is_wanted()
        && let Ok(engine) = door::engine()
    {
        engine.follow_route_change();
    }
}

fn check_tracked() -> Result<(), &'static str> {
    let tracked = use_context::<Tracked>().map(drop);
    tracked.ok_or("it must be inside `<Router set_is_routing=track_routing()>`")
}

/// Makes a navigation's answer wait for `work`, where nothing else tells of it.
///
/// Routes, `fetch` requests and boundaries that hold a tool need no such help. It is for other
/// loads that Leptos does not report, such as a server-rendered resource that asks a WebSocket:
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::router::hold_navigation;
///
/// # async fn load_order(id: u32) -> String { id.to_string() }
/// #[component]
/// fn Order(id: Signal<u32>) -> impl IntoView {
///     let order = Resource::new(move || id.get(), |id| hold_navigation(load_order(id)));
///     view! { <Transition>{move || order.get()}</Transition> }
/// }
/// ```
pub fn hold_navigation<F: Future>(work: F) -> impl Future<Output = F::Output> {
    Hold::during(work)
}

impl ToolContext {
    /// Waits until the route that the handler goes to has rendered and its tools are listed.
    ///
    /// Call it just before or after navigating, or before the request that redirects. From then on
    /// the call answers even if the navigation unmounts its tool.
    ///
    /// It fails outside a `<Router>` that has [`track_routing`].
    pub fn wait_for_navigation(&self) -> impl Future<Output = Result<Arrival, ToolError>> + use<> {
        let explain = |cause| format!("The tool cannot wait for the page: {cause}.").into();
        let engine = check_tracked()
            .map_err(explain)
            .and_then(|()| door::for_call());
        let arrival = engine.map(|engine| engine.arrive(engine.depart(self), None));
        async move { Ok(arrival?.await) }
    }
}
