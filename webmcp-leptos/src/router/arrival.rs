//! Knowing when a navigation has ended.

use std::collections::BTreeSet;

use leptos::{prelude::*, reactive::wrappers::write::SignalSetter};
use serde::Serialize;

use crate::{
    page::{self, Routing, location},
    tool::{ToolContext, ToolError},
};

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
    /// More may change: the page had not finished loading after ten seconds, or it is in a hidden
    /// tab, where Leptos puts off a server function's redirect.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub still_loading: bool,
}

/// The value for `<Router set_is_routing=..>`, which is the router's only word on when a route has
/// rendered. With it, the router keeps the old page until the new one's resources have loaded.
pub fn track_routing() -> SignalSetter<bool> {
    let routing = Routing::default();
    provide_context(routing.clone());
    SignalSetter::map(move |started| routing.report(started))
}

/// Makes a navigation's answer wait for `work`, where the router does not know of it.
///
/// Resources that a route makes need no such help. It is for one that came with the server's HTML and
/// loads again when a parameter changes:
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
    Routing::during(work)
}

pub(super) fn routing() -> Result<Routing, String> {
    Routing::current()
        .ok_or_else(|| "it must be inside `<Router set_is_routing=track_routing()>`".into())
}

fn tool_names() -> BTreeSet<String> {
    page::read(|registry| {
        registry
            .holders()
            .map(|claim| claim.descriptor.name.clone())
            .collect()
    })
}

impl ToolContext {
    /// Waits until the route that the handler goes to has rendered and its tools are listed.
    ///
    /// Call it just before or after navigating, or before the request that redirects. From then on
    /// the call answers even if the navigation unmounts its tool.
    ///
    /// It fails outside a `<Router>` that has [`track_routing`].
    pub fn wait_for_navigation(&self) -> impl Future<Output = Result<Arrival, ToolError>> + use<> {
        self.arrival(true)
    }

    pub(super) fn arrival(
        &self,
        may_start_later: bool,
    ) -> impl Future<Output = Result<Arrival, ToolError>> + use<> {
        self.outlive_tool();
        let start = routing().map(|routing| (routing, location(), tool_names()));
        async move {
            let (routing, from, before) =
                start.map_err(|cause| format!("The tool cannot wait for the page: {cause}."))?;
            let still_loading = !routing.come_to_rest(may_start_later.then_some(&from)).await;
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
