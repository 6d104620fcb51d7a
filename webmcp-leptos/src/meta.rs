use leptos::prelude::*;
use leptos_meta::{Meta, Script};

use crate::{
    hooks::door::{self, Engine},
    page::demand,
    platform::{IN_BROWSER, watch},
};

/// Asks agents to wait for the tools. It gives up if the wasm fails to load, or after nine seconds.
const WAIT_FOR_TOOLS: &str = "try{document.modelContext.waitForToolsUntil(new Promise(done=>{\
    addEventListener('webmcp-ready',done);addEventListener('unhandledrejection',done);\
    setTimeout(done,9000)}))}catch{}";

/// Puts WebMCP's origin-trial tokens in the head, with a marker for scanners, which cannot see
/// tools inside wasm: `<meta name="webmcp" content="enabled">`.
///
/// In the server's HTML it also asks agents to wait until the first tools are listed, with one line
/// of script that carries Leptos's CSP nonce.
///
/// It goes anywhere below `provide_meta_context()`.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::WebMcpMeta;
///
/// #[component]
/// fn App() -> impl IntoView {
///     leptos_meta::provide_meta_context();
///     view! { <WebMcpMeta tokens=["Chrome's token", "Edge's token"] /> }
/// }
/// ```
#[component]
pub fn WebMcpMeta(
    /// One token for each browser's trial. Empty ones are skipped.
    #[prop(optional, into)]
    tokens: Vec<&'static str>,
) -> impl IntoView {
    let tokens = tokens.into_iter().filter(|token| !token.is_empty());
    // In a client-only page the script would come too late, and without a nonce.
    let is_hydrating =
        Owner::current_shared_context().is_some_and(|shared| shared.during_hydration());
    let script = (!IN_BROWSER || is_hydrating).then(|| view! { <Script>{WAIT_FOR_TOOLS}</Script> });
    // The engine says when the page is ready, even if it has no tools.
    watch(Box::new(|| {
        if demand::host().is_some()
            && let Ok(engine) = door::engine()
        {
            engine.start();
        }
    }));
    view! {
        {script}
        {tokens.map(|token| view! { <Meta http_equiv="origin-trial" content=token /> }).collect_view()}
        <Meta name="webmcp" content="enabled" />
    }
}
