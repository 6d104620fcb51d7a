//! A request's input, from its query or its body.

use axum::{
    body::{Body, HttpBody},
    http::{StatusCode, header::CONTENT_TYPE, request::Parts},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use crate::{
    json,
    schema::{Input, Limits},
};

/// The input, or the status and the reason of its refusal.
pub(super) type Received = Result<Input, (StatusCode, String)>;

fn bad_request(reason: &str) -> (StatusCode, String) {
    (StatusCode::BAD_REQUEST, reason.into())
}

/// Every value is text, and repair reads it by the schema. A repeated key is a list.
pub(super) fn from_query(parts: &Parts, limits: Limits) -> Received {
    let query = parts.uri.query().unwrap_or_default();
    // The parser below would put U+FFFD in place of other bytes.
    let decoded = percent_decode_str(query).decode_utf8();
    decoded.map_err(|_| bad_request("The query is not UTF-8."))?;
    let mut fields = Map::new();
    for (name, text) in form_urlencoded::parse(query.as_bytes()) {
        match fields.entry(name).or_insert(Value::Null) {
            unset @ Value::Null => *unset = text.into(),
            Value::Array(items) => items.push(text.into()),
            first => *first = vec![first.take(), text.into()].into(),
        }
    }
    let input = limits.take(fields.into());
    input.map_err(|reason| (StatusCode::UNPROCESSABLE_ENTITY, reason))
}

pub(super) async fn from_body(parts: &Parts, body: Body, limits: Limits) -> Received {
    if !is_json(parts) {
        let reason = "Send the input with Content-Type: application/json.";
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, reason.into()));
    }
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, limits.too_large());
    // The hint is the request's Content-Length.
    if body.size_hint().lower() > limits.bytes as u64 {
        return Err(too_large());
    }
    let bytes = match Limited::new(body, limits.bytes).collect().await {
        Ok(collected) => collected.to_bytes(),
        Err(cause) if cause.is::<LengthLimitError>() => return Err(too_large()),
        Err(_) => return Err(bad_request("The request's body could not be read.")),
    };
    let text = str::from_utf8(if bytes.is_empty() { b"{}" } else { &bytes });
    let text = text.map_err(|_| bad_request("The input is not UTF-8."))?;
    limits
        .read(text)
        .map_err(|reason| match json::is_json(text) {
            true => (StatusCode::UNPROCESSABLE_ENTITY, reason),
            false => (StatusCode::BAD_REQUEST, reason),
        })
}

fn is_json(parts: &Parts) -> bool {
    let header = parts.headers.get(CONTENT_TYPE);
    let media_type = header.and_then(|value| value.to_str().ok()?.split(';').next());
    media_type.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"))
}
