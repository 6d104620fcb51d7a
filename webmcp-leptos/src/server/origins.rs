//! Which pages may post. A client that is not a browser sends no `Origin`, and always may.

use std::net::IpAddr;

use axum::{
    http::{Method, Uri, header::ORIGIN, request::Parts},
    response::Response,
    routing::MethodRouter,
};
use tower_http::csrf::CsrfLayer;

use super::SetupError;

pub(super) const UNTRUSTED: &str = "A page of this origin may not call these tools. \
    The server can allow it with ToolRouter::trust_origin.";

#[derive(Default)]
pub(super) struct Origins {
    cross_site: CsrfLayer,
    trusted: Vec<String>,
}

impl Origins {
    pub(super) fn trust(mut self, origin: &str) -> Result<Self, SetupError> {
        let added = self.cross_site.add_trusted_origin(origin);
        self.cross_site = added.map_err(|cause| SetupError(cause.to_string()))?;
        self.trusted.push(origin.into());
        Ok(self)
    }

    /// Answers another site's posts to `route` with `refusal`.
    pub(super) fn guard<S: Clone + Send + Sync + 'static>(
        &self,
        route: MethodRouter<S>,
        refusal: fn() -> Response,
    ) -> MethodRouter<S> {
        let layer = self.cross_site.clone();
        route.layer(layer.with_rejection_response(move |_| refusal()))
    }

    /// Whether a post may be from another site's page that has pointed its own name at this server.
    /// Such a page is same-origin, so it passes [`guard`](Self::guard).
    pub(super) fn may_be_rebound(&self, request: &Parts) -> bool {
        let Some(origin) = request.headers.get(ORIGIN) else {
            return false;
        };
        let is_trusted = self.trusted.iter().any(|trusted| trusted == origin);
        let is_proven = Uri::try_from(origin.as_bytes()).is_ok_and(|uri| is_proven(&uri));
        request.method == Method::POST && !is_trusted && !is_proven
    }
}

/// A certificate proves a name, and neither an address nor `localhost` is looked up in DNS.
fn is_proven(origin: &Uri) -> bool {
    let host = origin.host().unwrap_or_default();
    origin.scheme_str() == Some("https")
        || host.rsplit('.').next() == Some("localhost")
        || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
