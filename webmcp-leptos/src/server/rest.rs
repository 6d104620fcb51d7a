//! The tools as plain HTTP endpoints.

use std::sync::Arc;

use axum::{
    Router,
    body::{Body, Bytes},
    extract::{Path, Request, State},
    http::{
        HeaderValue, Method, StatusCode,
        header::{ALLOW, CONTENT_TYPE},
    },
    response::{IntoResponse, Response},
    routing::{any, get},
};

use super::{
    origins::UNTRUSTED,
    request::{from_body, from_query},
    visit::{Service, Visit},
};
use crate::{
    call::Call,
    tool::{Caller, ErrorCode, ToolError, ToolOutput},
};

pub(super) fn routes<S: Clone + Send + Sync + 'static>(
    prefix: &str,
    service: &Arc<Service>,
) -> Router<S> {
    let tools = service.tools.values();
    let descriptors: Vec<_> = tools.map(|tool| tool.descriptor.to_json()).collect();
    let listing = Bytes::from(format!(r#"{{"tools":[{}]}}"#, descriptors.join(",")));
    let list = get(async move || ([(CONTENT_TYPE, "application/json")], listing));

    let shared = service.clone();
    let call = async move |State(state): State<S>,
                           Path(mut segments): Path<Vec<(String, String)>>,
                           request: Request| {
        // The app may have nested this router under parameters of its own.
        let (_, name) = segments.pop().unwrap_or_default();
        let visit = Visit::begin(shared, state);
        let reply = visit.reply.clone();
        let mut response = answer(visit, &name, request).await;
        let status = reply.add_headers(&mut response);
        if let Some(status) = status.filter(|status| tells_the_same(*status, response.status())) {
            *response.status_mut() = status;
        }
        response
    };
    let call = service.origins.guard(any(call), untrusted);
    Router::new()
        .route(prefix, list)
        .route(&format!("{prefix}/{{*name}}"), call)
}

async fn answer<S: Clone + Send + Sync + 'static>(
    visit: Visit<S>,
    name: &str,
    request: Request,
) -> Response {
    let (parts, body) = request.into_parts();
    if visit.service.origins.may_be_rebound(&parts) {
        return untrusted();
    }
    let Some(tool) = visit.service.tools.get(name).cloned() else {
        let error = ToolError::new(ErrorCode::Unmounted, "There is no such tool.");
        return refuse(StatusCode::NOT_FOUND, &error);
    };
    let limits = tool.callable.options.limits;
    let read_only = tool.descriptor.annotations.read_only;
    let received = match parts.method {
        Method::GET | Method::HEAD if read_only => from_query(&parts, limits),
        Method::POST => from_body(&parts, body, &tool, visit.deadline).await,
        _ => return wrong_method(read_only),
    };
    if let Err((status @ StatusCode::REQUEST_TIMEOUT, reason)) = received {
        return refuse(status, &ToolError::failed(reason));
    }
    let refusal_status = received.as_ref().err().map(|(status, _)| *status);
    let call = Call::receive(received.map_err(|(_, reason)| reason), Caller::Http);
    match visit.run(tool, parts, call).await {
        Ok(output) => succeed(&output),
        Err(error) => refuse(refusal_status.unwrap_or(status_of(&error)), &error),
    }
}

/// An error that the app wrote is a refusal. One that was converted is the server's fault.
fn status_of(error: &ToolError) -> StatusCode {
    match error.code() {
        _ if error.is_converted() => StatusCode::INTERNAL_SERVER_ERROR,
        ErrorCode::InvalidInput => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorCode::Declined => StatusCode::FORBIDDEN,
        ErrorCode::Busy => StatusCode::TOO_MANY_REQUESTS,
        _ => StatusCode::CONFLICT,
    }
}

/// Whether the app's status agrees with the call's outcome, and lets the client read the answer.
fn tells_the_same(asked: StatusCode, own: StatusCode) -> bool {
    let has_body = !matches!(asked, StatusCode::NO_CONTENT | StatusCode::RESET_CONTENT);
    match own.is_success() {
        true => asked.is_success() && has_body,
        false => asked.is_client_error() || asked.is_server_error(),
    }
}

fn untrusted() -> Response {
    refuse(StatusCode::FORBIDDEN, &ToolError::failed(UNTRUSTED))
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

fn refuse(status: StatusCode, error: &ToolError) -> Response {
    respond(status, "application/json", error.to_wire())
}

fn respond(status: StatusCode, content_type: &'static str, body: String) -> Response {
    let headers = [(CONTENT_TYPE, HeaderValue::from_static(content_type))];
    (status, headers, Body::from(body)).into_response()
}
