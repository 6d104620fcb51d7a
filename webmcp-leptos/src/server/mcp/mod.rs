//! The tools over MCP's Streamable HTTP. rmcp speaks the protocol, with no sessions.

mod handler;
mod mapping;
mod message;

use std::sync::Arc;

use axum::{
    body::Body,
    extract::{Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
    routing::{MethodRouter, post},
};
use rmcp::{
    ErrorData,
    model::JsonRpcError,
    transport::streamable_http_server::{
        StreamableHttpServerConfig, StreamableHttpService, session::never::NeverSessionManager,
    },
};
use serde_json::json;

use self::{
    handler::{Handler, Received},
    message::{ENVELOPE_BYTES, Message},
};
use super::{
    origins::UNTRUSTED,
    request::read_body,
    visit::{Service, Visit},
};

struct Endpoint<S> {
    transport: StreamableHttpService<Handler<S>, NeverSessionManager>,
    /// Room for the largest input that any tool takes.
    body_bytes: usize,
}

pub(super) fn route<S: Clone + Send + Sync + 'static>(service: &Arc<Service>) -> MethodRouter<S> {
    let (endpoint, shared) = (Arc::new(Endpoint::new(service)), service.clone());
    let answer = async move |State(state): State<S>, request: Request| {
        let visit = Visit::begin(shared, state);
        let reply = visit.reply.clone();
        let mut response = endpoint.answer(visit, request).await;
        // The status is the protocol's, so the app's is left out.
        reply.add_headers(&mut response);
        response
    };
    service.origins.guard(post(answer), untrusted)
}

impl<S: Clone + Send + Sync + 'static> Endpoint<S> {
    fn new(service: &Service) -> Self {
        // rmcp's list of hosts would refuse every real domain. `Origins` stops DNS rebinding instead.
        let config = StreamableHttpServerConfig::default()
            .disable_allowed_hosts()
            .with_legacy_session_mode(false)
            .with_json_response(true);
        let handler = Handler::new(service);
        let tools = service.tools.values();
        let largest_input = tools.map(|tool| tool.callable.options.limits.bytes).max();
        Self {
            transport: StreamableHttpService::new(
                move || Ok(handler.clone()),
                Arc::default(),
                config,
            ),
            body_bytes: largest_input.unwrap_or(0).saturating_add(ENVELOPE_BYTES),
        }
    }

    async fn answer(&self, visit: Visit<S>, request: Request) -> Response {
        let (mut parts, body) = request.into_parts();
        if visit.service.origins.may_be_rebound(&parts) {
            return untrusted();
        }
        let body = read_body(body, self.body_bytes, visit.deadline).await;
        let Message {
            envelope,
            arguments,
        } = match body.and_then(Message::split) {
            Ok(message) => message,
            Err((status, reason)) => return refuse(status, reason),
        };
        parts.extensions.insert(Received { visit, arguments });
        let request = Request::from_parts(parts, Body::from(envelope));
        self.transport.handle(request).await.map(Body::new)
    }
}

fn untrusted() -> Response {
    refuse(StatusCode::FORBIDDEN, UNTRUSTED.into())
}

/// A JSON-RPC error for a message that was not read, and so has no id.
fn refuse(status: StatusCode, reason: String) -> Response {
    let error = JsonRpcError::new(None, ErrorData::invalid_request(reason, None));
    let headers = [(CONTENT_TYPE, "application/json")];
    (status, headers, json!(error).to_string()).into_response()
}
