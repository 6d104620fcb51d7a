use js_sys::{Function, JSON, Object};
use wasm_bindgen::prelude::*;
use web_sys::AbortSignal;

use crate::tool::{ToolOutput, ToolResult};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = Object)]
    fn boxed(text: &str) -> Object;
}

/// An agent's call, as the host delivers it.
pub(crate) struct HostCall {
    pub(crate) name: String,
    pub(crate) input: JsValue,
    pub(crate) signal: Option<AbortSignal>,
    pub(super) resolve: Function,
}

impl HostCall {
    /// Always resolves, because Chromium drops the message of a rejection.
    pub(crate) fn answer(&self, result: &ToolResult) {
        let answer = match result {
            Ok(output) => to_js(output),
            Err(error) => JSON::parse(&error.to_wire()).unwrap_or_default(),
        };
        _ = self.resolve.call1(&JsValue::NULL, &answer);
    }
}

/// The specification serializes every result, while Chromium passes a string through as it is. Both
/// serialize an object, so JSON, and text that could be taken for it, go as objects.
fn to_js(output: &ToolOutput) -> JsValue {
    if !output.is_json_on_the_wire() {
        return output.as_str().into();
    }
    let value = JSON::parse(&output.to_wire()).unwrap_or_default();
    match value.as_string() {
        Some(text) => boxed(&text).into(),
        None => value,
    }
}
