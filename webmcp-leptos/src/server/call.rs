//! One HTTP request as one call.

use std::{
    panic::AssertUnwindSafe,
    sync::Arc,
    time::{Duration, Instant},
};

use axum::{
    body::Body,
    extract::Request,
    http::{
        HeaderValue, Method, StatusCode,
        header::{ALLOW, CACHE_CONTROL, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS},
        request::Parts,
    },
    response::{IntoResponse, Response},
};
use futures::{FutureExt, future::BoxFuture};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use reactive_graph::owner::provide_context;
use serde_json::{Map, Value};
use tokio::time::timeout_at;

use super::scope::isolated;
use crate::{
    call::{Call, Callable, CancelOnDrop, FinishedCall, Gate},
    json,
    schema::{Input, Limits, Schema},
    tool::{
        Caller, Descriptor, ErrorCode, Options, SharedTool, ToolContext, ToolError, ToolResult,
    },
};

/// All that a caller learns of a panic, or of an error that was not written for callers.
const PRIVATE_FAILURE: &str = "The tool failed on the server.";

type Observer = Box<dyn Fn(&FinishedCall) + Send + Sync>;

pub(super) struct Settings {
    pub(super) time_limit: Duration,
    pub(super) observers: Vec<Observer>,
    /// Each provides context to a call.
    pub(super) providers: Vec<Box<dyn Fn() + Send + Sync>>,
}

/// A shared tool that has been found sound.
pub(super) struct Served {
    pub(super) descriptor: Descriptor,
    pub(super) schema: Arc<Schema>,
    tool: SharedTool,
}

impl Served {
    pub(super) fn new(tool: SharedTool) -> Result<Self, String> {
        let (descriptor, schema) = tool.describe()?;
        Ok(Self {
            descriptor,
            schema,
            tool,
        })
    }
}

impl Callable for Served {
    type Run = BoxFuture<'static, ToolResult>;

    fn options(&self) -> &Options {
        &self.tool.options
    }

    fn schema(&self) -> Result<Arc<Schema>, ToolError> {
        Ok(self.schema.clone())
    }

    fn gate(&self, _: &Input) -> Result<Option<Gate>, ToolError> {
        Ok(None)
    }

    fn start(&self, input: &Input, context: ToolContext) -> Result<Self::Run, ToolError> {
        (self.tool.run)(input, context)
    }
}

pub(super) async fn answer<S: Clone + Send + Sync + 'static>(
    tool: Arc<Served>,
    settings: Arc<Settings>,
    state: S,
    request: Request,
) -> Response {
    let (parts, body) = request.into_parts();
    let Options {
        limits,
        annotations,
        ..
    } = tool.tool.options;
    let deadline =
        tokio::time::Instant::now() + settings.time_limit.min(Duration::from_secs(1 << 30));
    let (call, refusal_status) = match parts.method {
        Method::GET | Method::HEAD if annotations.read_only => (
            Call::receive(limits.take(from_query(&parts)), Caller::Http),
            None,
        ),
        Method::POST => match timeout_at(deadline, from_body(&parts, body, limits)).await {
            Ok(received) => received,
            Err(_) => {
                return refuse(
                    StatusCode::REQUEST_TIMEOUT,
                    &ToolError::failed("The request's body took too long to arrive."),
                );
            }
        },
        _ => {
            let allowed = if annotations.read_only {
                "GET, HEAD, POST"
            } else {
                "POST"
            };
            let error = ToolError::invalid_input(format!("This tool takes {allowed}."));
            return (
                [(ALLOW, allowed)],
                refuse(StatusCode::METHOD_NOT_ALLOWED, &error),
            )
                .into_response();
        }
    };
    let mut extensions = parts.extensions.clone();
    extensions.insert(state.clone());
    call.context.set_extensions(extensions);

    let mut guard = CancelOnDrop(Some(call.context.clone()));
    let for_this_request = isolated(async move {
        provide_context(parts);
        provide_context(state);
        run(tool, settings, call).await
    });
    // In a task of its own, a call outlasts a client that leaves: one that writes runs to its end, and
    // a read-only one ends as cancelled.
    let Ok(Ok(result)) = timeout_at(deadline, tokio::spawn(for_this_request)).await else {
        let error = ToolError::failed(
            "The tool took too long, so its outcome is unknown. Check before you try again.",
        );
        return refuse(StatusCode::INTERNAL_SERVER_ERROR, &error);
    };
    guard.0 = None;
    match result {
        Ok(output) => {
            let kind = if output.is_json_on_the_wire() {
                "application/json"
            } else {
                "text/plain; charset=utf-8"
            };
            respond(StatusCode::OK, kind, output.to_wire().into_owned())
        }
        Err(error) if error.code() == ErrorCode::InvalidInput => refuse(
            refusal_status.unwrap_or(StatusCode::UNPROCESSABLE_ENTITY),
            &error,
        ),
        Err(error) => refuse(StatusCode::INTERNAL_SERVER_ERROR, &error),
    }
}

async fn run(tool: Arc<Served>, settings: Arc<Settings>, call: Call) -> ToolResult {
    let (started, context, name) = (Instant::now(), call.context.clone(), &tool.descriptor.name);
    let keep_private = |cause: &str| {
        leptos::logging::error!("WebMCP tool \"{name}\" failed: {cause:?}");
        Err(ToolError::failed(PRIVATE_FAILURE))
    };
    let with_context = async {
        settings.providers.iter().for_each(|provide| provide());
        call.run(&*tool).await
    };
    let result = match AssertUnwindSafe(with_context).catch_unwind().await {
        Ok(Err(error)) if error.converted => keep_private(error.message()),
        Ok(result) => result,
        Err(_) => keep_private("it panicked"),
    };
    if settings.observers.is_empty() {
        return result;
    }
    let finished = FinishedCall {
        tool: name.clone(),
        context,
        result,
        duration: started.elapsed(),
    };
    for observer in &settings.observers {
        _ = std::panic::catch_unwind(AssertUnwindSafe(|| observer(&finished)));
    }
    finished.result
}

/// Every value is text, and repair reads it by the schema. A repeated key is a list.
fn from_query(parts: &Parts) -> Value {
    let mut fields = Map::new();
    for (name, text) in form_urlencoded::parse(parts.uri.query().unwrap_or_default().as_bytes()) {
        match fields.entry(name).or_insert(Value::Null) {
            unset @ Value::Null => *unset = text.into(),
            Value::Array(items) => items.push(text.into()),
            first => *first = vec![first.take(), text.into()].into(),
        }
    }
    fields.into()
}

/// The call, and the status for its refusal if the body itself is at fault.
async fn from_body(parts: &Parts, body: Body, limits: Limits) -> (Call, Option<StatusCode>) {
    let unreadable =
        |status, reason: String| (Call::receive(Err(reason), Caller::Http), Some(status));
    let media_type = parts
        .headers
        .get(CONTENT_TYPE)
        .and_then(|value| value.to_str().ok()?.split(';').next());
    if !media_type.is_some_and(|kind| kind.trim().eq_ignore_ascii_case("application/json")) {
        return unreadable(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "Send the input with Content-Type: application/json.".into(),
        );
    }
    let bytes = match Limited::new(body, limits.bytes).collect().await {
        Ok(collected) => collected.to_bytes(),
        Err(cause) if cause.is::<LengthLimitError>() => {
            return unreadable(StatusCode::PAYLOAD_TOO_LARGE, limits.too_large());
        }
        Err(_) => {
            return unreadable(
                StatusCode::BAD_REQUEST,
                "The request's body could not be read.".into(),
            );
        }
    };
    let Ok(text) = str::from_utf8(if bytes.is_empty() { b"{}" } else { &bytes }) else {
        return unreadable(StatusCode::BAD_REQUEST, "The input is not UTF-8.".into());
    };
    let call = Call::receive(limits.read(text), Caller::Http);
    let is_malformed = call.refusal.is_some() && !json::is_json(text);
    (call, is_malformed.then_some(StatusCode::BAD_REQUEST))
}

pub(super) fn refuse(status: StatusCode, error: &ToolError) -> Response {
    respond(status, "application/json", error.to_wire())
}

fn respond(status: StatusCode, content_type: &'static str, body: String) -> Response {
    // An answer may be one user's own, and may quote the caller's text.
    let headers = [
        (CONTENT_TYPE, content_type),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-store"),
    ];
    (
        status,
        headers.map(|(name, value)| (name, HeaderValue::from_static(value))),
        Body::from(body),
    )
        .into_response()
}
