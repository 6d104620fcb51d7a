//! Navigation through `leptos_router`, answered once the new page and its tools are there.
//!
//! ```
//! use leptos::prelude::*;
//! use leptos_router::components::Router;
//! use webmcp_leptos::{prelude::*, router::{Page, track_routing, use_navigate_tool}};
//!
//! #[derive(Deserialize, JsonSchema)]
//! struct Order {
//!     /// The order's number.
//!     id: u32,
//! }
//!
//! #[component]
//! fn App() -> impl IntoView {
//!     view! { <Router set_is_routing=track_routing()><Nav /></Router> }
//! }
//!
//! #[component]
//! fn Nav() -> impl IntoView {
//!     use_navigate_tool([
//!         Page::new("home", "The start page", "/"),
//!         Page::new("order", "One order", "/orders/:id").params::<Order>(),
//!     ]);
//! }
//! ```

mod arrival;
mod page;

use std::{rc::Rc, sync::Arc};

use leptos_router::hooks::use_navigate;
use serde_json::json;

pub use self::{
    arrival::{Arrival, hold_navigation, track_routing},
    page::Page,
};
use crate::{
    hooks::{ToolHandle, use_webmcp_tool},
    schema::{Schema, SchemaResult, closed_object},
    tool::{AnyTool, IntoToolResult, Json, ToolError},
};

/// Offers a `navigate` tool that goes to one of `pages`, and nowhere else.
///
/// It answers with an [`Arrival`]. Call it inside a `<Router>` that has [`track_routing`].
///
/// # On the server
///
/// Nothing is registered.
#[track_caller]
pub fn use_navigate_tool(pages: impl IntoIterator<Item = Page>) -> ToolHandle {
    let pages: Rc<[Page]> = pages.into_iter().collect();
    let schema = arrival::routing().and_then(|_| schema(&pages));
    let description = "Go to another page of this site. Each page has tools of its own.";
    let run = move |input: &crate::schema::Input,
                    context: crate::ToolContext|
          -> Result<futures::future::LocalBoxFuture<'static, _>, ToolError> {
        let input = input.value();
        let page = pages
            .iter()
            .find(|page| input["page"] == page.key)
            .ok_or_else(ToolError::unavailable)?;
        let url = page.url(&input["params"])?;
        let arrival = context.arrival(false);
        use_navigate()(&url, Default::default());
        Ok(Box::pin(
            async move { Json(arrival.await?).into_tool_result() },
        ))
    };
    use_webmcp_tool(AnyTool::new(
        "navigate".into(),
        description.into(),
        Arc::new(move || schema.clone()),
        Box::new(run),
    ))
}

/// Each page's parameters are advertised here, and enforced once the page is known.
fn schema(pages: &[Page]) -> SchemaResult {
    let (mut keys, mut lines, mut params) = (Vec::new(), Vec::new(), Vec::new());
    for page in pages {
        if keys.contains(&&page.key) {
            return Err(format!("it has two pages with the key \"{}\"", page.key));
        }
        let mut own = page
            .schema()
            .map_err(|cause| format!("for the page \"{}\", {cause}", page.key))?
            .advertised()
            .clone();
        if own["properties"]
            .as_object()
            .is_some_and(|fields| !fields.is_empty())
        {
            own["description"] = format!("For the page \"{}\".", page.key).into();
            params.push(own);
        }
        keys.push(&page.key);
        lines.push(format!("{}: {}", page.key, page.description));
    }
    if keys.is_empty() {
        return Err("it has no pages".into());
    }
    let page =
        json!({ "page": { "type": "string", "enum": keys, "description": lines.join("\n") } });
    let mut enforced = closed_object(page, &["page"]);
    let mut advertised = enforced.clone();
    if !params.is_empty() {
        enforced["properties"]["params"] = json!({ "type": "object" });
        advertised["properties"]["params"] = match params.len() {
            1 => params.remove(0),
            _ => {
                json!({ "description": "What the chosen page needs, if anything.", "anyOf": params })
            }
        };
    }
    Ok(Arc::new(
        Schema::explicit(enforced)?.advertising(advertised),
    ))
}
