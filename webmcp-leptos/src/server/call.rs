//! One HTTP request as one call.

use std::{sync::Arc, time::Duration};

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
use reactive_graph::owner::provide_context;
use tokio::time::{Instant, timeout_at};

use super::{
    request::{from_body, from_query},
    scope::isolated,
    served::{Served, Settings},
};
use crate::{
    call::{Call, CancelOnDrop},
    tool::{Caller, ErrorCode, Options, ToolError, ToolOutput, ToolResult},
};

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
    } = tool.callable.options;
    let deadline = Instant::now() + settings.time_limit.min(Duration::from_secs(1 << 30));
    let received = match parts.method {
        Method::GET | Method::HEAD if annotations.read_only => Ok(from_query(&parts, limits)),
        Method::POST => timeout_at(deadline, from_body(&parts, body, limits)).await,
        _ => return wrong_method(annotations.read_only),
    };
    let Ok(received) = received else {
        let error = ToolError::failed("The request's body took too long to arrive.");
        return refuse(StatusCode::REQUEST_TIMEOUT, &error);
    };
    let refusal_status = received.as_ref().err().map(|(status, _)| *status);
    let call = Call::receive(received.map_err(|(_, reason)| reason), Caller::Http);
    match run(tool, settings, state, parts, call, deadline).await {
        Ok(output) => succeed(&output),
        Err(error) => refuse(refusal_status.unwrap_or(status_of(&error)), &error),
    }
}

async fn run<S: Clone + Send + Sync + 'static>(
    tool: Arc<Served>,
    settings: Arc<Settings>,
    state: S,
    parts: Parts,
    call: Call,
    deadline: Instant,
) -> ToolResult {
    let mut extensions = parts.extensions.clone();
    extensions.insert(state.clone());
    call.context.set_extensions(extensions);
    let mut guard = CancelOnDrop(Some(call.context.clone()));
    // In a task of its own, a call outlasts a client that leaves: one that writes runs to its end,
    // and a read-only one ends as cancelled.
    let task = tokio::spawn(isolated(async move {
        provide_context(parts);
        provide_context(state);
        tool.run(&settings, call).await
    }));
    let Ok(Ok(result)) = timeout_at(deadline, task).await else {
        let error = ToolError::outcome_unknown(ErrorCode::Failed, "The tool took too long");
        return Err(error.message().into());
    };
    guard.0 = None;
    result
}

/// An error that the app wrote is a refusal. One that was converted is the server's fault.
fn status_of(error: &ToolError) -> StatusCode {
    match error.code() {
        _ if error.converted => StatusCode::INTERNAL_SERVER_ERROR,
        ErrorCode::InvalidInput => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorCode::Declined => StatusCode::FORBIDDEN,
        ErrorCode::Busy => StatusCode::TOO_MANY_REQUESTS,
        _ => StatusCode::CONFLICT,
    }
}

fn wrong_method(read_only: bool) -> Response {
    let allowed = if read_only { "GET, HEAD, POST" } else { "POST" };
    let error = ToolError::invalid_input(format!("This tool takes {allowed}."));
    let refusal = refuse(StatusCode::METHOD_NOT_ALLOWED, &error);
    ([(ALLOW, allowed)], refusal).into_response()
}

fn succeed(output: &ToolOutput) -> Response {
    let content_type = match output.is_json_on_the_wire() {
        true => "application/json",
        false => "text/plain; charset=utf-8",
    };
    respond(StatusCode::OK, content_type, output.to_wire().into_owned())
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
