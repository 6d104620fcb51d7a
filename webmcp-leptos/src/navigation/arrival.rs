use std::ops::Not;

use serde::Serialize;

use crate::{
    page::{self, Missing},
    platform::{location, unless},
    tool::ToolContext,
};

/// Where a navigation ended, and what it did to the tools.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The path, query and fragment, after any redirects.
    pub location: String,
    /// Where the navigation was to go, if it ended elsewhere.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redirected_from: Option<String>,
    /// The names of the tools that are new.
    pub tools_added: Vec<String>,
    /// The names of the tools that are gone.
    pub tools_removed: Vec<String>,
    /// More may change: the browser is loading a whole new page, this one had not finished loading
    /// after ten seconds, a request was still open after three, or it is in a hidden tab, where
    /// Leptos puts off a redirect.
    #[serde(skip_serializing_if = "Not::not")]
    pub still_loading: bool,
    /// Some of the page's tools are missing, as their manifest or code failed to load. The page
    /// keeps trying.
    #[serde(skip_serializing_if = "Not::not")]
    pub tools_failed_to_load: bool,
}

/// The page as a call found it, before it navigates.
pub(crate) struct Departure {
    context: ToolContext,
    from: String,
    tools: Vec<String>,
}

/// Sorted.
fn tool_names() -> Vec<String> {
    page::read(|registry| {
        let holders = registry.holders();
        holders.map(|claim| claim.descriptor.name.clone()).collect()
    })
}

fn missing_from(sorted: &[String], names: &[String]) -> Vec<String> {
    let missing = names
        .iter()
        .filter(|name| sorted.binary_search(name).is_err());
    missing.cloned().collect()
}

impl Departure {
    /// From now on the call answers even if the navigation unmounts its tool.
    pub(crate) fn new(context: &ToolContext) -> Self {
        context.expect_navigation();
        Self {
            context: context.clone(),
            from: location(),
            tools: tool_names(),
        }
    }

    /// `target` is the path that a navigation has set out for. Without one, it may start later.
    pub(crate) async fn arrival(self, target: Option<String>) -> Arrival {
        let leaving = target.is_none().then_some(self.from.as_str());
        let at_rest = page::rest_after_navigation(leaving);
        let (location, tools, still_loading) = match unless(self.context.unloading(), at_rest).await
        {
            Ok(is_at_rest) => (location(), tool_names(), !is_at_rest),
            Err(destination) => (destination.unwrap_or_else(location), Vec::new(), true),
        };
        Arrival {
            redirected_from: target
                .filter(|target| !still_loading && path(target) != path(&location)),
            location,
            tools_added: missing_from(&self.tools, &tools),
            tools_removed: missing_from(&tools, &self.tools),
            still_loading,
            tools_failed_to_load: Missing::any(),
        }
    }
}

fn path(location: &str) -> &str {
    location.split(['?', '#']).next().unwrap_or_default()
}
