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
    /// The page had not finished loading after ten seconds, so more may change.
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

pub(super) fn routing() -> Result<Routing, String> {
    Routing::current().ok_or_else(|| "it must be inside `<Router set_is_routing=track_routing()>`".into())
}

fn tool_names() -> BTreeSet<String> {
    page::read(|registry| registry.holders().map(|claim| claim.descriptor.name.clone()).collect())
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
            let (routing, from, before) =
                start.map_err(|cause| format!("The tool cannot wait for the page: {cause}."))?;
            let still_loading = !routing.come_to_rest(Some(&from)).await;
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
