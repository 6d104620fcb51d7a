use std::{cell::Cell, fmt::Display};

use leptos::prelude::*;

use super::{Handlers, Manifest, primitives::tool_for};
use crate::{
    page::{Missing, demand, pause_before_retry, rest::Hold, watch_while_on_page},
    platform::{log_error, spawn, watch},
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
    watch_while_on_page(Box::new(move || {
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
    /// Usually a server function. While it fails, the page has none of these tools, and tries again.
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
        let loading = Hold::during(load(page.clone()));
        let log = move |cause| {
            log_error(&format!(
                "The WebMCP manifest for {page:?} could not be loaded: {cause}"
            ));
        };
        async move { loading.await.map_err(log).ok() }
    };
    let manifest = Resource::new_blocking(move || page.get(), fetch);
    let (loaded, failures) = (RwSignal::new(Manifest::default()), Cell::new(0));
    watch(Box::new(move || {
        let Some(outcome) = manifest.get() else {
            return;
        };
        let earlier_failures = failures.take();
        if outcome.is_none() && demand::is_wanted() {
            failures.set(earlier_failures + 1);
            retry_later(manifest, earlier_failures);
        }
        let manifest = outcome.unwrap_or_default();
        loaded.maybe_update(|current| std::mem::replace(current, manifest) != *current);
    }));
    use_manifest_tools(loaded, handlers);

    let script = move || {
        Suspend::new(async move {
            view! { <script id="webmcp-config" type="application/json" inner_html=manifest.await.unwrap_or_default().to_script_text()></script> }
        })
    };
    view! { <Transition>{script}</Transition> }
}

/// Counts the tools as missing and loads them again, unless the current owner is cleaned up first.
fn retry_later(manifest: Resource<Option<Manifest>>, earlier_failures: u32) {
    let missing = StoredValue::new(Missing::new());
    spawn(Box::pin(async move {
        pause_before_retry(earlier_failures).await;
        if !missing.is_disposed() {
            manifest.refetch();
        }
    }));
}
