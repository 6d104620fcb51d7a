//! WebMCP's descriptors and answers in MCP's terms.

use std::sync::Arc;

use rmcp::model::{CallToolResult, ContentBlock, JsonObject, MetaObject, Tool, ToolAnnotations};
use serde_json::{Value, json};

use crate::{ToolError, ToolResult, server::served::Served, tool::Descriptor};

pub(super) fn tool(served: &Served) -> Tool {
    let descriptor = &served.descriptor;
    let mut tool = Tool::new(
        descriptor.name.clone(),
        descriptor.description.clone(),
        object_schema(served.input_schema()),
    );
    tool.title = descriptor.title.clone();
    tool.annotations = Some(annotations(descriptor));
    tool.output_schema = descriptor.output_schema.as_deref().map(output_schema);
    tool
}

/// Absent, MCP's hints mean "may be destructive" and "may reach outside". An author who set no hint
/// has not promised otherwise, so they stay absent.
fn annotations(descriptor: &Descriptor) -> ToolAnnotations {
    let hints = descriptor.annotations;
    let mut annotations = ToolAnnotations::new().read_only(hints.read_only);
    annotations.title = descriptor.title.clone();
    if hints.consequential || hints.read_only {
        annotations.destructive_hint = Some(hints.consequential);
    }
    annotations.open_world_hint = hints.untrusted_content.then_some(true);
    annotations
}

/// Most versions of MCP take only an object as structured content, so anything else goes in one.
fn needs_wrapping(output_schema: &Value) -> bool {
    output_schema["type"] != "object"
}

fn output_schema(schema: &Value) -> Arc<JsonObject> {
    let mut schema = schema.clone();
    if needs_wrapping(&schema) {
        move_references(&mut schema);
        schema = json!({ "properties": { "result": schema }, "required": ["result"] });
    }
    object_schema(schema)
}

/// Points each reference at where its target lies once the schema is wrapped.
fn move_references(schema: &mut Value) {
    if let Some(Value::String(target)) = schema.get_mut("$ref") {
        *target = target.replacen('#', "#/properties/result", 1);
    }
    match schema {
        Value::Object(members) => members.values_mut().for_each(move_references),
        Value::Array(items) => items.iter_mut().for_each(move_references),
        _ => {}
    }
}

/// MCP needs `type` at the root, and an object for each property. Clients refuse the whole list otherwise.
fn object_schema(mut schema: Value) -> Arc<JsonObject> {
    let properties = schema.get_mut("properties").and_then(Value::as_object_mut);
    for property in properties.into_iter().flat_map(JsonObject::values_mut) {
        match property {
            Value::Bool(true) => *property = json!({}),
            Value::Bool(false) => *property = json!({ "not": {} }),
            _ => {}
        }
    }
    let mut root = schema.as_object().cloned().unwrap_or_default();
    root.insert("type".into(), "object".into());
    Arc::new(root)
}

pub(super) fn result(tool: &Served, result: ToolResult) -> CallToolResult {
    let output = match result {
        Ok(output) => output,
        Err(error) => return failure(&error),
    };
    let mut result = CallToolResult::success(vec![ContentBlock::text(output.as_str())]);
    if let Some(schema) = &tool.descriptor.output_schema {
        result.structured_content = Some(match needs_wrapping(schema) {
            true => json!({ "result": output.to_value() }),
            false => output.to_value(),
        });
    }
    result
}

/// The codes go in `_meta`, because clients check any structured content against the output schema.
fn failure(error: &ToolError) -> CallToolResult {
    let mut details: JsonObject = serde_json::from_str(&error.to_wire()).unwrap_or_default();
    details.retain(|key, _| key != "isError" && key != "content");
    let meta = JsonObject::from_iter([("webmcp-leptos/error".into(), details.into())]);
    CallToolResult::error(vec![ContentBlock::text(error.full_text())])
        .with_meta(Some(MetaObject(meta)))
}
