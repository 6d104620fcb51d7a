use leptos::prelude::*;
use leptos_meta::Title;
use webmcp_leptos::analytics::{Report, UsageDashboard};

/// A real site checks here that the visitor may see its figures.
#[server]
async fn usage_report() -> Result<Report, ServerFnError> {
    let axum::Extension::<webmcp_leptos::analytics::Collector>(usage) =
        leptos_axum::extract().await?;
    usage
        .report(30)
        .await
        .map_err(|_| ServerFnError::new("The figures cannot be read."))
}

#[component]
pub fn Usage() -> impl IntoView {
    let report = Resource::new(|| (), |()| usage_report());
    let dashboard = move || {
        Suspend::new(async move {
            report
                .await
                .map(|report| view! { <UsageDashboard report /> })
        })
    };
    view! {
        <Title text="Usage" />
        <h1>"How agents use this site"</h1>
        <p class="muted">"Tool names, outcomes and durations. Nothing about what was asked, or by whom."</p>
        <div class="card">
            <Suspense fallback=|| "Loading…">
                <ErrorBoundary fallback=|_| "The figures cannot be read.">{dashboard}</ErrorBoundary>
            </Suspense>
        </div>
    }
}
