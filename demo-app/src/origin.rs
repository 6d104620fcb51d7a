use leptos::prelude::*;

/// Where visitors reach this site, such as `https://rovers.example`. A link for another app needs it.
#[derive(Clone)]
pub struct Origin(pub String);

#[cfg(not(feature = "ssr"))]
pub fn provide_origin() {
    provide_context(Origin(location().origin().unwrap_or_default()));
}

/// The demo runs at any address, so it asks the request. A real site names its own in its settings.
#[cfg(feature = "ssr")]
pub fn provide_origin() {
    let request = use_context::<axum::http::request::Parts>();
    let header = |name: &str| request.as_ref()?.headers.get(name)?.to_str().ok();
    let is_secure = header("x-forwarded-proto") == Some("https");
    let scheme = if is_secure { "https" } else { "http" };
    let host = header("host").unwrap_or("localhost");
    provide_context(Origin(format!("{scheme}://{host}")));
}
