//! A page whose tools are not code: they come from `club-tools.toml`.

use leptos::prelude::*;
use leptos_meta::Title;
use webmcp_leptos::manifest::{Manifest, ManifestTools};

#[server]
async fn page_tools(page: String) -> Result<Manifest, ServerFnError> {
    let club = Manifest::from_toml(include_bytes!("../club-tools.toml"))?;
    let providers = webmcp_leptos::manifest::Providers::default()
        .with(move |page| std::future::ready((page == "/club").then(|| club.clone())));
    Ok(providers.manifest(&page).await)
}

#[component]
pub fn Club() -> impl IntoView {
    view! {
        <Title text="The club" />
        <h1>"On the marsh since 1907"</h1>
        <p class="muted">"Owned by its supporters, and only twice flooded."</p>
        <section class="card stack" id="ground">
            <h2>"Tidewater Park"</h2>
            <p>"4,200 seats behind the sea wall, five minutes from the harbour. Gates open 90 minutes before kick-off."</p>
        </section>
        <section class="card stack" id="squad">
            <h2>"The squad"</h2>
            <p>"Three teams, most of them born within sound of the foghorn. Ask your assistant who takes the penalties."</p>
        </section>
        <ManifestTools page="/club" load=page_tools />
    }
}
