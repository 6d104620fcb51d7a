//! The `navigate` tool.

use std::sync::Arc;

use leptos_router::hooks::use_navigate;
use serde_json::{Value, json};

use super::{Departure, IntoPages, Page, routing::check_tracked};
use crate::{
    hooks::{ToolHandle, schemas, use_webmcp_tool},
    platform::location,
    schema::{Schema, closed_object},
    tool::{AnyTool, Json, ToolContext, ToolError, erase},
};

const DESCRIPTION: &str = "Go to another page of this site. Each page has tools of its own.";

/// Offers a `navigate` tool that goes to one of `pages`, and nowhere else.
///
/// `pages` is a list, or a closure that makes one from signals, such as who is signed in. The tool
/// answers with an [`Arrival`](super::Arrival). Call it inside a `<Router>` that has
/// [`track_routing`](super::track_routing).
///
/// # On the server
///
/// Nothing is registered.
#[track_caller]
pub fn use_navigate_tool<Kind>(pages: impl IntoPages<Kind>) -> ToolHandle {
    let pages = pages.into_pages().0;
    let (for_schema, tracked) = (Arc::clone(&pages), check_tracked());
    let schema = schemas::remembered(Box::new(move || {
        tracked?;
        schema(&for_schema())
    }));
    let run = async move |input: Value, context: ToolContext| go(&pages(), &input, &context).await;
    let tool = AnyTool::new("navigate".into(), DESCRIPTION.into(), schema, erase(run));
    use_webmcp_tool(tool)
}

async fn go(
    pages: &[Page],
    input: &Value,
    context: &ToolContext,
) -> Result<Json<super::Arrival>, ToolError> {
    let page = pages.iter().find(|page| input["page"] == page.key);
    let url = page
        .ok_or_else(ToolError::unavailable)?
        .url(&input["params"])?;
    let departure = Departure::new(context);
    use_navigate()(&url, Default::default());
    // The router has put its base before the URL by now, and no route has redirected yet.
    Ok(Json(departure.arrival(Some(location())).await))
}

/// Each page's parameters are advertised here, and enforced once the page is known.
fn schema(pages: &[Page]) -> Result<Schema, String> {
    let (mut keys, mut lines, mut params) = (Vec::new(), Vec::new(), Vec::new());
    for page in pages {
        if keys.contains(&&page.key) {
            return Err(format!("it has two pages with the key \"{}\"", page.key));
        }
        keys.push(&page.key);
        lines.push(format!("{}: {}", page.key, page.description));
        params.extend(advertised_params(page)?);
    }
    if keys.is_empty() {
        return Err("it has no pages".into());
    }
    let page = json!({ "type": "string", "enum": keys, "description": lines.join("\n") });
    let mut enforced = closed_object(json!({ "page": page }), &["page"]);
    if params.is_empty() {
        return schemas::compile(enforced);
    }
    enforced["properties"]["params"] = json!({ "type": "object" });
    let schema = schemas::compile(enforced)?;
    let mut advertised = schema.advertised().clone();
    advertised["properties"]["params"] = match params.len() {
        1 => params.remove(0),
        _ => json!({ "description": "What the chosen page needs, if anything.", "anyOf": params }),
    };
    Ok(schema.advertising(advertised))
}

fn advertised_params(page: &Page) -> Result<Option<Value>, String> {
    let explain = |cause| format!("for the page \"{}\", {cause}", page.key);
    let mut params = page.schema().map_err(explain)?.advertised().clone();
    if params["properties"]
        .as_object()
        .is_none_or(|fields| fields.is_empty())
    {
        return Ok(None);
    }
    params["description"] = format!("For the page \"{}\".", page.key).into();
    Ok(Some(params))
}
