//! The answer of `list_page_tools`.

use std::sync::Arc;

use serde::Serialize;
use wasm_bindgen::JsValue;

use super::{listing, rest};
use crate::{
    schema::Limits,
    tool::{Descriptor, IntoToolResult, Json, ToolError, ToolResult},
};

/// Past this, a list of all tools leaves their schemas out.
const FULL_LIST_BYTES: usize = 32_000;

#[derive(Serialize)]
struct ToolList<'a> {
    tools: Vec<&'a Descriptor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
}

pub(super) async fn list_tools(input: &JsValue) -> ToolResult {
    let input = Limits::default().read_js(input);
    let input = input.map_err(ToolError::invalid_input)?;
    let name = input.value()["name"]
        .as_str()
        .filter(|name| !name.is_empty());
    rest::come_to_rest().await;
    let mut tools: Vec<_> = listing::look(|registry| {
        let tools = registry.holders().map(|claim| claim.descriptor.clone());
        tools
            .filter(|tool| name.is_none_or(|name| tool.name == name))
            .collect()
    });
    if name.is_some() && tools.is_empty() {
        let message = "The page has no tool of that name. Leave `name` out to list them all.";
        return Err(ToolError::invalid_input(message));
    }
    let bytes: usize = tools.iter().map(|tool| tool.to_json().len()).sum();
    let note = (name.is_none() && bytes > FULL_LIST_BYTES).then(|| {
        tools = tools.iter().map(|tool| Arc::new(outline(tool))).collect();
        "Schemas are left out. Give `name` to get a tool's."
    });
    let tools = tools.iter().map(Arc::as_ref).collect();
    Json(ToolList { tools, note }).into_tool_result()
}

fn outline(tool: &Descriptor) -> Descriptor {
    Descriptor {
        name: tool.name.clone(),
        description: tool.description.clone(),
        annotations: tool.annotations,
        ..Default::default()
    }
}
