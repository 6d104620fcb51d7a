//! A request's input, from its query or its body.

use axum::{
    body::{Body, Bytes, HttpBody},
    http::{StatusCode, header::CONTENT_TYPE, request::Parts},
};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};
use tokio::time::{Instant, timeout_at};

use super::served::Served;
use crate::{
    json,
    schema::{Input, Limits},
};

/// The status and the reason.
pub(super) type Refusal = (StatusCode, String);

fn bad_request(reason: &str) -> Refusal {
    (StatusCode::BAD_REQUEST, reason.into())
}

/// Every value is text, and repair reads it by the schema. A repeated key is a list.
pub(super) fn from_query(parts: &Parts, limits: Limits) -> Result<Input, Refusal> {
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

pub(super) async fn from_body(
    parts: &Parts,
    body: Body,
    tool: &Served,
    deadline: Instant,
) -> Result<Input, Refusal> {
    if !is_json(parts) {
        let reason = "Send the input with Content-Type: application/json.";
        return Err((StatusCode::UNSUPPORTED_MEDIA_TYPE, reason.into()));
    }
    let bytes = read_body(body, tool.callable.options.limits.bytes, deadline).await?;
    tool.read(&bytes).map_err(
        |reason| match str::from_utf8(&bytes).is_ok_and(json::is_json) {
            true => (StatusCode::UNPROCESSABLE_ENTITY, reason),
            false => (StatusCode::BAD_REQUEST, reason),
        },
    )
}

/// A body of at most `bytes`.
pub(super) async fn read_body(
    body: Body,
    bytes: usize,
    deadline: Instant,
) -> Result<Bytes, Refusal> {
    let limits = Limits {
        bytes,
        ..Limits::default()
    };
    let too_large = || (StatusCode::PAYLOAD_TOO_LARGE, limits.too_large());
    // The hint is the request's Content-Length.
    if body.size_hint().lower() > bytes as u64 {
        return Err(too_large());
    }
    let Ok(read) = timeout_at(deadline, Limited::new(body, bytes).collect()).await else {
        let reason = "The request's body took too long to arrive.";
        return Err((StatusCode::REQUEST_TIMEOUT, reason.into()));
    };
    match read {
        Ok(collected) => Ok(collected.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => Err(too_large()),
        Err(_) => Err(bad_request("The request's body could not be read.")),
    }
}

fn is_json(parts: &Parts) -> bool {
    let header = parts.headers.get(CONTENT_TYPE);
    let media_type = header.and_then(|value| value.to_str().ok()?.split(';').next());
    media_type.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json"))
}
