//! The schema and the handler of the `navigate` tool.

use leptos_router::hooks::use_navigate;
use serde_json::{Value, json};

use super::{Departure, Page};
use crate::{
    platform::location,
    schema::{Input, Schema, closed_object},
    tool::{IntoToolResult, Json, ToolContext, ToolError, ToolResult},
};

pub(crate) async fn go(pages: Vec<Page>, input: Input, context: ToolContext) -> ToolResult {
    let input = input.value();
    let page = pages.iter().find(|page| input["page"] == page.key);
    let url = page
        .ok_or_else(ToolError::unavailable)?
        .url(&input["params"])?;
    let departure = Departure::new(&context);
    use_navigate()(&url, Default::default());
    // The router has put its base before the URL by now, and no route has redirected yet.
    Json(departure.arrival(Some(location())).await).into_tool_result()
}

/// Each page's parameters are advertised here, and enforced once the page is known.
pub(crate) fn schema(pages: &[Page]) -> Result<Schema, String> {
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
        return Schema::explicit(enforced);
    }
    enforced["properties"]["params"] = json!({ "type": "object" });
    let schema = Schema::explicit(enforced)?;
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
