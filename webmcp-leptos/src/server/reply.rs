//! The headers and status of an answer, with those that the app's code asked for.

use axum::{
    http::{
        HeaderMap, HeaderValue, StatusCode,
        header::{CACHE_CONTROL, X_CONTENT_TYPE_OPTIONS},
    },
    response::Response,
};

/// What a call sets through leptos_axum's `ResponseOptions`. Clones share it.
#[derive(Clone, Default)]
pub(super) struct Reply {
    #[cfg(feature = "leptos_axum")]
    options: leptos_axum::ResponseOptions,
}

impl Reply {
    pub(super) fn provide(&self) {
        #[cfg(feature = "leptos_axum")]
        reactive_graph::owner::provide_context(self.options.clone());
    }

    #[cfg(feature = "leptos_axum")]
    fn take(self) -> (HeaderMap, Option<StatusCode>) {
        let parts = self.options.0.write();
        let parts = parts.map(|mut parts| std::mem::take(&mut *parts));
        let parts = parts.unwrap_or_default();
        (parts.headers, parts.status)
    }

    #[cfg(not(feature = "leptos_axum"))]
    fn take(self) -> (HeaderMap, Option<StatusCode>) {
        Default::default()
    }

    /// Adds the app's headers, except over those that describe the body. Returns the app's status.
    pub(super) fn add_headers(self, response: &mut Response) -> Option<StatusCode> {
        let (asked, status) = self.take();
        let headers = response.headers_mut();
        if !asked.is_empty() {
            let own = std::mem::replace(headers, asked);
            headers.extend(own);
        }
        // An answer may be one user's own, and may quote the caller's text.
        let never_cache = HeaderValue::from_static("no-store");
        headers.entry(CACHE_CONTROL).or_insert(never_cache);
        headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        status
    }
}
