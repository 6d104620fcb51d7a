use leptos::prelude::*;
use leptos_meta::Meta;

/// Puts WebMCP's origin-trial tokens in the head, with a marker for scanners, which cannot see
/// tools inside wasm: `<meta name="webmcp" content="enabled">`.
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
    view! {
        {tokens.map(|token| view! { <Meta http_equiv="origin-trial" content=token /> }).collect_view()}
        <Meta name="webmcp" content="enabled" />
    }
}
