use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use axum::{
    Router,
    body::Bytes,
    extract::{Path, Request, State},
    http::{StatusCode, header::CONTENT_TYPE},
    routing::{any, get},
};
use tower_http::csrf::CsrfLayer;

use super::{
    SetupError, call,
    served::{Served, Settings},
};
use crate::{FinishedCall, Next, SharedTool, ToolCall, ToolError, ToolResult, tool::ErrorCode};

/// Serves shared tools over HTTP, through the pipeline that the page uses.
///
/// | Request | Answer |
/// | --- | --- |
/// | `GET {prefix}` | `{"tools": [...]}`, each as a browser's host is told of it |
/// | `POST {prefix}/{name}` with a JSON body | What an agent in the page would get |
/// | `GET {prefix}/{name}?field=value` | The same, for a read-only tool |
///
/// It keeps no state between requests, and authenticates nobody: put the app's own layers around it.
/// A tool with a confirm gate is not a [`SharedTool`], so it cannot be added.
pub struct ToolRouter {
    pub(super) prefix: String,
    pub(super) tools: BTreeMap<String, Arc<Served>>,
    settings: Settings,
    guard: CsrfLayer,
}

impl ToolRouter {
    /// Serves `tools` under `prefix`, such as `/api/tools`. It fails if one cannot be defined.
    pub fn new(
        prefix: &str,
        tools: impl IntoIterator<Item = SharedTool>,
    ) -> Result<Self, SetupError> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte);
        if !prefix.starts_with('/') || prefix.ends_with('/') || !prefix.bytes().all(is_plain) {
            return Err(SetupError(format!(
                "the tools' prefix \"{prefix}\" must be a plain path such as /api/tools"
            )));
        }
        let mut served = BTreeMap::new();
        for tool in tools {
            let name = tool.name().to_owned();
            let refuse = |reason: &str| {
                SetupError(format!("the tool \"{name}\" cannot be served: {reason}"))
            };
            let tool = Served::new(tool).map_err(|reason| refuse(&reason))?;
            if served.insert(name.clone(), Arc::new(tool)).is_some() {
                return Err(refuse("another has the same name"));
            }
        }
        let settings = Settings::default();
        Ok(Self {
            prefix: prefix.into(),
            tools: served,
            settings,
            guard: CsrfLayer::new(),
        })
    }

    /// How long a request may take, from its headers to its answer. The default is 30 seconds.
    /// After that a read-only call is dropped, and one that writes runs on.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.settings.time_limit = limit;
        self
    }

    /// Accepts posts from pages of another origin. Those also need the app's own CORS layer.
    pub fn trust_origin(mut self, origin: &str) -> Result<Self, SetupError> {
        self.guard = self
            .guard
            .add_trusted_origin(origin)
            .map_err(|cause| SetupError(cause.to_string()))?;
        Ok(self)
    }

    /// Runs `provide` before each call, as `leptos_routes_with_context` does before a server function.
    ///
    /// Each call has a root owner of its own. Its context starts with the request's `Parts`, which
    /// `leptos_axum::extract` reads, and the router's state.
    pub fn with_context(mut self, provide: impl Fn() + Send + Sync + 'static) -> Self {
        self.settings.providers.push(Box::new(provide));
        self
    }

    /// Wraps every call, as [`use_tool_middleware`](crate::use_tool_middleware) does in the page.
    /// Of several, the one added first is the outermost.
    pub fn middleware<F>(
        mut self,
        layer: impl Fn(ToolCall, Next) -> F + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = ToolResult> + Send + 'static,
    {
        let erased = move |call, next| Box::pin(layer(call, next)) as _;
        self.settings.middleware.push(Arc::new(erased));
        self
    }

    /// Runs `observer` for each finished call, as [`on_tool_call`](crate::on_tool_call) does in the page.
    pub fn on_call(mut self, observer: impl Fn(&FinishedCall) + Send + Sync + 'static) -> Self {
        self.settings.observers.push(Box::new(observer));
        self
    }

    /// The routes, to `merge` into the app's. Handlers reach the request's extensions, and the
    /// router's state `S`, through [`ToolContext::extension`](crate::ToolContext::extension).
    pub fn into_router<S: Clone + Send + Sync + 'static>(self) -> Router<S> {
        let descriptors: Vec<_> = self
            .tools
            .values()
            .map(|tool| tool.descriptor.to_json())
            .collect();
        let listing = Bytes::from(format!(r#"{{"tools":[{}]}}"#, descriptors.join(",")));
        let (tools, settings) = (Arc::new(self.tools), Arc::new(self.settings));
        let call = async move |State(state): State<S>,
                               Path(segments): Path<Vec<(String, String)>>,
                               request: Request| {
            // The app may have nested this router under parameters of its own.
            let Some(tool) = segments
                .last()
                .and_then(|(_, name)| tools.get(name))
                .cloned()
            else {
                return call::refuse(
                    StatusCode::NOT_FOUND,
                    &ToolError::new(ErrorCode::Unmounted, "There is no such tool."),
                );
            };
            call::answer(tool, settings, state, request).await
        };
        Router::new()
            .route(
                &self.prefix,
                get(async move || ([(CONTENT_TYPE, "application/json")], listing)),
            )
            .route(
                &format!("{}/{{*name}}", self.prefix),
                any(call).layer(self.guard),
            )
    }
}

impl fmt::Debug for ToolRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolRouter")
            .field("prefix", &self.prefix)
            .field("tools", &self.tools.keys())
            .finish_non_exhaustive()
    }
}
