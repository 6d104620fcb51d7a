//! Answers the requests that rmcp has read.

use std::{marker::PhantomData, sync::Arc};

use axum::{body::Bytes, http::request::Parts};
use rmcp::{
    ErrorData, RoleServer, ServerHandler,
    model::{
        CallToolRequestParams, CallToolResponse, Implementation, ListToolsResult,
        PaginatedRequestParams, ServerCapabilities, ServerConfig, Tool,
    },
    service::RequestContext,
};

use super::mapping;
use crate::{
    Caller,
    call::Call,
    server::visit::{Service, Visit},
};

/// What reaches the handler beside a message, as an extension of its request.
#[derive(Clone)]
pub(super) struct Received<S> {
    pub(super) visit: Visit<S>,
    pub(super) arguments: Option<Bytes>,
}

#[derive(Clone)]
pub(super) struct Handler<S> {
    listing: Arc<[Tool]>,
    state: PhantomData<S>,
}

impl<S> Handler<S> {
    pub(super) fn new(service: &Service) -> Self {
        let tools = service.tools.values();
        Self {
            listing: tools.map(|tool| mapping::tool(tool)).collect(),
            state: PhantomData,
        }
    }
}

impl<S: Clone + Send + Sync + 'static> ServerHandler for Handler<S> {
    fn get_info(&self) -> ServerConfig {
        let library = Implementation::new(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"));
        let capabilities = ServerCapabilities::builder().enable_tools().build();
        ServerConfig::new(capabilities).with_server_info(library)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(self.listing.to_vec()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        mut context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let lost = || ErrorData::internal_error("The HTTP request was lost.", None);
        let mut parts = context.extensions.remove::<Parts>().ok_or_else(lost)?;
        let Received::<S> { visit, arguments } = parts.extensions.remove().ok_or_else(lost)?;
        let Some(tool) = visit.service.tools.get(&*request.name).cloned() else {
            let reason = "There is no such tool. List the tools again.";
            return Err(ErrorData::invalid_params(reason, None));
        };
        // Only a repeated key hides arguments from `Message::split`.
        if arguments.is_none() && request.arguments.is_some() {
            let reason = "The message has `params` or `arguments` twice.";
            return Err(ErrorData::invalid_params(reason, None));
        }
        let call = Call::receive(tool.read(&arguments.unwrap_or_default()), Caller::Http);
        let running = visit.run(tool.clone(), parts, call);
        // rmcp cancels when the client leaves.
        let result = context.ct.run_until_cancelled(running).await;
        let result = result.ok_or_else(|| ErrorData::internal_error("The client left.", None))?;
        Ok(mapping::result(&tool, result).into())
    }
}
