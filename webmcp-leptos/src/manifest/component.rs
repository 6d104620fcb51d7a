use std::fmt::Display;

use leptos::prelude::*;

use super::{Handlers, Manifest, primitives::tool_for};
use crate::{
    page::{Routing, runtime},
    use_webmcp_tool,
};

/// Offers the tools of a manifest, or of a signal of one, until the component's cleanup.
///
/// A client-only app passes what it fetched. A tool that stays the same from one manifest to the
/// next causes no host call.
///
/// # On the server
///
/// Nothing is registered.
pub fn use_manifest_tools<M>(
    manifest: impl IntoReactiveValue<ArcSignal<Manifest>, M>,
    handlers: Handlers,
) {
    let manifest = manifest.into_reactive_value();
    runtime::watch(Box::new(move || {
        manifest.try_with(|manifest| {
            for (index, entry) in manifest.tools.iter().enumerate() {
                use_webmcp_tool(tool_for(index, entry, &handlers));
            }
        });
    }));
}

/// Loads a manifest for the current page and offers its tools. Use one per page.
///
/// It renders the manifest as `<script id="webmcp-config" type="application/json">`, where scanners
/// can read it.
#[component]
pub fn ManifestTools<Load, Loading, E>(
    /// What `load` is asked for, such as `use_location().pathname`.
    #[prop(into)]
    page: Signal<String>,
    /// Usually a server function. If it fails, the page has none of these tools.
    load: Load,
    /// The functions that `custom` tools may name.
    #[prop(optional)]
    handlers: Handlers,
) -> impl IntoView
where
    Load: Fn(String) -> Loading + Send + Sync + 'static,
    Loading: Future<Output = Result<Manifest, E>> + Send + 'static,
    E: Display,
{
    let fetch = move |page: String| {
        // A navigation's answer waits for these tools too.
        let loading = Routing::during(load(page.clone()));
        async move {
            loading.await.unwrap_or_else(|cause| {
                runtime::log_error(&format!(
                    "The WebMCP manifest for {page:?} could not be loaded: {cause}"
                ));
                Manifest::default()
            })
        }
    };
    let manifest = Resource::new_blocking(move || page.get(), fetch);
    let loaded = RwSignal::new(Manifest::default());
    Effect::new(move || {
        if let Some(manifest) = manifest.get() {
            loaded.maybe_update(|current| std::mem::replace(current, manifest) != *current);
        }
    });
    use_manifest_tools(loaded, handlers);

    let script = move || {
        Suspend::new(async move {
            view! { <script id="webmcp-config" type="application/json" inner_html=manifest.await.to_script_text()></script> }
        })
    };
    view! { <Transition>{script}</Transition> }
}
