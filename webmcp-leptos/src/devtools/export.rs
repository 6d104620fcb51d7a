//! Downloads in the formats of Google's WebMCP evals.

use leptos::prelude::document;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlElement, Url};

use crate::{FinishedCall, RegisteredTool};

pub(super) fn tools(tools: &[RegisteredTool]) {
    let entry = |tool: &RegisteredTool| {
        json!({
            "name": tool.name(),
            "description": tool.description(),
            "inputSchema": tool.input_schema(),
            "outputSchema": tool.output_schema(),
        })
    };
    _ = download(
        "schema.json",
        &json!({ "tools": tools.iter().map(entry).collect::<Value>() }),
    );
}

/// One case per successful call. The page never sees the user's prompt, so that is left to write.
pub(super) fn calls<'a>(calls: impl Iterator<Item = &'a FinishedCall>) {
    let case = |call: &FinishedCall| {
        let (name, output) = (call.tool(), call.result().as_ref().ok()?.to_value());
        let arguments = call
            .repaired_input()
            .unwrap_or_else(|| call.input().clone());
        let prompt = format!("Write the request that should lead to {name}.");
        Some(json!({
            "name": name,
            "messages": [{ "role": "user", "type": "message", "content": prompt }],
            "expectedCall": [{ "functionName": name, "arguments": arguments, "mockOutput": output }],
        }))
    };
    _ = download("evals.json", &calls.filter_map(case).collect());
}

fn download(name: &str, json: &Value) -> Result<(), JsValue> {
    let blob = Blob::new_with_str_sequence(&js_sys::Array::of1(&format!("{json:#}\n").into()))?;
    let (url, link) = (
        Url::create_object_url_with_blob(&blob)?,
        document().create_element("a")?,
    );
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.unchecked_ref::<HtmlElement>().click();
    Url::revoke_object_url(&url)
}
