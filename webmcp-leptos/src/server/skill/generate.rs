//! Writes a `SKILL.md` for a router's tools.

use serde_json::Value;

use crate::server::ToolRouter;

const HOW_TO_CALL: &str = "In a browser with WebMCP, call these by name on the page that offers \
    them. Otherwise use their endpoints, on the origin that served this file. A failure has \
    `isError`, a `code` and a message.";

pub(super) fn text(
    name: &str,
    description: &str,
    instructions: &str,
    tools: &ToolRouter,
) -> String {
    // A JSON string is a YAML string, whatever it holds.
    let (name, description) = (Value::from(name), Value::from(description));
    let mut text = format!("---\nname: {name}\ndescription: {description}\n---\n");
    text += &format!("\n{}\n\n## Tools\n\n{HOW_TO_CALL}\n", instructions.trim());
    if let Some(path) = &tools.mcp_path {
        text += &format!("\nAn MCP client can connect to `{path}` there, over Streamable HTTP.\n");
    }
    for (name, tool) in &tools.service.tools {
        let endpoint = format!("{}/{name}", tools.prefix);
        text += &format!("\n### {name}\n\n{}\n", tool.descriptor.description);
        text += &format!("\n`POST {endpoint}` with a JSON body");
        if tool.descriptor.annotations.read_only {
            text += &format!(", or `GET {endpoint}` with query parameters");
        }
        text += &format!(".\n\n{}", parameters(&tool.input_schema()));
    }
    text
}

fn parameters(schema: &Value) -> String {
    let fields = schema["properties"].as_object();
    let Some(fields) = fields.filter(|fields| !fields.is_empty()) else {
        return "It takes no parameters.\n".into();
    };
    let required = schema["required"].as_array().map_or(&[][..], Vec::as_slice);
    let line = |(name, field): (&String, &Value)| {
        let is_required = required.iter().any(|known| known == name);
        parameter(name, field.clone(), is_required)
    };
    fields.iter().map(line).collect()
}

fn parameter(name: &str, mut schema: Value, is_required: bool) -> String {
    let need = if is_required { "required" } else { "optional" };
    let description = schema
        .as_object_mut()
        .and_then(|keywords| keywords.remove("description"))
        .unwrap_or_default();
    let description = description
        .as_str()
        .unwrap_or_default()
        .replace('\n', "\n  ");
    let line = format!("- `{name}` ({need}) `{schema}` {description}");
    format!("{}\n", line.trim_end())
}
