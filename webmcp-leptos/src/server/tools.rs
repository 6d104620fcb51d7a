use std::{collections::BTreeMap, fmt, sync::Arc, time::Duration};

use axum::Router;

use super::{
    SetupError,
    origins::Origins,
    rest,
    served::{Served, Settings},
    visit::Service,
};
use crate::{FinishedCall, Next, SharedTool, ToolCall, ToolResult};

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
    pub(super) mcp_path: Option<String>,
    pub(super) service: Service,
}

fn check_path(what: &str, path: &str, example: &str) -> Result<(), SetupError> {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte);
    if !path.starts_with('/') || path.ends_with('/') || !path.bytes().all(is_plain) {
        return Err(SetupError(format!(
            "{what} \"{path}\" must be a plain path such as {example}"
        )));
    }
    Ok(())
}

impl ToolRouter {
    /// Serves `tools` under `prefix`, such as `/api/tools`. It fails if one cannot be defined.
    pub fn new(
        prefix: &str,
        tools: impl IntoIterator<Item = SharedTool>,
    ) -> Result<Self, SetupError> {
        check_path("the tools' prefix", prefix, "/api/tools")?;
        let mut served = BTreeMap::new();
        for tool in tools {
            let name = tool.name().to_owned();
            let tool = Arc::new(Served::new(tool)?);
            if served.insert(name.clone(), tool).is_some() {
                return Err(SetupError::of_tool(&name, "another has the same name"));
            }
        }
        let service = Service {
            tools: served,
            settings: Settings::default(),
            time_limit: Duration::from_secs(30),
            origins: Origins::default(),
        };
        Ok(Self {
            prefix: prefix.into(),
            mcp_path: None,
            service,
        })
    }

    /// Also serves the tools to MCP clients at `path`, over Streamable HTTP and with no sessions.
    /// All of this router's settings apply there too.
    ///
    /// # Panics
    ///
    /// If `path` is not a plain path such as `/mcp`, as axum's `route` does.
    #[cfg(feature = "mcp")]
    #[track_caller]
    pub fn mcp(mut self, path: &str) -> Self {
        if let Err(error) = check_path("the MCP endpoint", path, "/mcp") {
            panic!("{error}");
        }
        self.mcp_path = Some(path.into());
        self
    }

    /// How long a request may take, from its headers to its answer. The default is 30 seconds.
    /// After that a read-only call is dropped, and one that writes runs on.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.service.time_limit = limit;
        self
    }

    /// Accepts posts from pages of another origin. Those also need the app's own CORS layer.
    ///
    /// The site's own pages need this only if they have a domain name and no HTTPS, because such a
    /// page cannot be told from a DNS rebinding attack.
    pub fn trust_origin(mut self, origin: &str) -> Result<Self, SetupError> {
        self.service.origins = self.service.origins.trust(origin)?;
        Ok(self)
    }

    /// Runs `provide` before each call, as `leptos_routes_with_context` does before a server function.
    ///
    /// Each call has a root owner of its own. Its context starts with the request's `Parts`, which
    /// `leptos_axum::extract` reads, and the router's state.
    pub fn with_context(mut self, provide: impl Fn() + Send + Sync + 'static) -> Self {
        self.service.settings.providers.push(Box::new(provide));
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
        self.service.settings.middleware.push(Arc::new(erased));
        self
    }

    /// Runs `observer` for each finished call, as [`on_tool_call`](crate::on_tool_call) does in the page.
    pub fn on_call(mut self, observer: impl Fn(&FinishedCall) + Send + Sync + 'static) -> Self {
        self.service.settings.observers.push(Box::new(observer));
        self
    }

    /// The routes, to `merge` into the app's. Handlers reach the request's extensions, and the
    /// router's state `S`, through [`ToolContext::extension`](crate::ToolContext::extension).
    pub fn into_router<S: Clone + Send + Sync + 'static>(self) -> Router<S> {
        let service = Arc::new(self.service);
        let routes = rest::routes(&self.prefix, &service);
        #[cfg(feature = "mcp")]
        if let Some(path) = &self.mcp_path {
            return routes.route(path, super::mcp::route(&service));
        }
        routes
    }
}

impl fmt::Debug for ToolRouter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ToolRouter")
            .field("prefix", &self.prefix)
            .field("mcp_path", &self.mcp_path)
            .field("tools", &self.service.tools.keys())
            .finish_non_exhaustive()
    }
}
