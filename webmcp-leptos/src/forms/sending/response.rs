//! The answer that a page gives through `respondWith`.

use js_sys::JSON;
use wasm_bindgen::JsValue;

use crate::{
    action::{RESULT_LIMIT, no_result},
    platform::{awaited, invoke, member, text_of, within},
    tool::{ErrorCode, IntoToolResult, ToolError, ToolOutput, ToolResult},
};

pub(super) async fn page_response(response: &JsValue) -> ToolResult {
    let answer = within(RESULT_LIMIT, read(response)).await;
    answer.unwrap_or_else(|| Err(no_result()))
}

async fn read(response: &JsValue) -> ToolResult {
    let value = awaited(response).await.map_err(thrown)?;
    if let Some(status) = status_of(&value) {
        check_status(status)?;
        // A whole page is no answer, and may show anything of the user's.
        let body = body_of(&value)
            .await
            .filter(|body| !body.trim_start().starts_with('<'));
        return match body.filter(|body| !body.is_empty()) {
            Some(body) if crate::json::is_json(&body) => Ok(ToolOutput::json(body)),
            Some(body) => body.into_tool_result(),
            None => answered(status).into_tool_result(),
        };
    }
    if let Some(text) = value.as_string() {
        return text.into_tool_result();
    }
    match JSON::stringify(&value).map_err(thrown)?.as_string() {
        Some(json) => Ok(ToolOutput::json(json)),
        None => ().into_tool_result(),
    }
}

/// A `Response`'s status, or `None` for any other value.
pub(super) fn status_of(value: &JsValue) -> Option<u16> {
    let is_response = member(value, "arrayBuffer").is_function();
    let status = member(value, "status").as_f64().filter(|_| is_response)?;
    Some(status as u16)
}

async fn body_of(response: &JsValue) -> Option<String> {
    let text = invoke(response, "text", &JsValue::UNDEFINED)?;
    awaited(&text).await.ok()?.as_string()
}

fn answered(status: u16) -> String {
    format!("The form was submitted, and the server answered {status}.")
}

pub(super) fn check_status(status: u16) -> Result<(), ToolError> {
    if status < 400 {
        Ok(())
    } else {
        Err(ToolError::own(ErrorCode::Failed, answered(status)))
    }
}

fn thrown(reason: JsValue) -> ToolError {
    let message = member(&reason, "message").as_string();
    ToolError::failed(message.unwrap_or_else(|| text_of(&reason)))
}
