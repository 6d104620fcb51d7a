use leptos::prelude::*;
use leptos_meta::{Link, Meta, Stylesheet, Title, provide_meta_context};
use leptos_router::{
    SsrMode,
    components::{A, Route, Router, Routes},
    path,
};
use webmcp_leptos::{
    WebMcpMeta,
    analytics::use_usage_beacon,
    prelude::*,
    router::{Page, track_routing, use_navigate_tool},
};

use crate::{
    assistant::{AssistantNotice, LookOnlySwitch},
    calendar::Calendar,
    cart::{CartPanel, provide_cart},
    club::Club,
    feedback::Thanks,
    help::Help,
    origin::provide_origin,
    shop::Shop,
    usage::Usage,
};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    provide_origin();
    use_usage_beacon();
    view! {
        <Title formatter=|page| format!("{page} · Saltmarsh Rovers") />
        <Meta name="description" content="The shop, fixtures and help desk of a fictional football club." />
        <Stylesheet href="/style.css" />
        <Link rel="icon" href="/crest.svg" />
        <WebMcpMeta tokens=[option_env!("WEBMCP_ORIGIN_TRIAL").unwrap_or_default()] />
        <Router set_is_routing=track_routing()>
            <Header />
            <Pages />
            <Footer />
            <AssistantNotice />
        </Router>
        <WebMcpDevtools />
    }
}

#[component]
fn Pages() -> impl IntoView {
    provide_cart();
    view! {
        <main>
            <div class="stack">
                // Rendering these whole on the server shows the cart without JavaScript too.
                <Routes fallback=NotFound>
                    <Route path=path!("") view=Shop ssr=SsrMode::Async />
                    <Route path=path!("calendar") view=Calendar ssr=SsrMode::Async />
                    <Route path=path!("help") view=Help ssr=SsrMode::Async />
                    <Route path=path!("club") view=Club ssr=SsrMode::Async />
                    <Route path=path!("thanks") view=Thanks ssr=SsrMode::Async />
                    <Route path=path!("usage") view=Usage ssr=SsrMode::Async />
                </Routes>
            </div>
            <CartPanel />
        </main>
    }
}

#[component]
fn NotFound() -> impl IntoView {
    view! {
        <Title text="Not found" />
        <h1>"Offside: there is no such page"</h1>
    }
}

#[component]
fn Header() -> impl IntoView {
    use_navigate_tool([
        Page::new("shop", "Kit and the newsletter", "/"),
        Page::new("calendar", "Subscribe to the fixtures", "/calendar"),
        Page::new("help", "FAQ and contact form", "/help"),
        Page::new("club", "Squad and ground", "/club"),
    ]);
    view! {
        <header>
            <a class="club" href="/"><img src="/crest.svg" alt="" width="40" height="40" />"Saltmarsh Rovers"</a>
            <nav>
                <A href="/" exact=true>"Shop"</A>
                <A href="/calendar">"Calendar"</A>
                <A href="/club">"Club"</A>
                <A href="/help">"Help"</A>
            </nav>
        </header>
    }
}

#[component]
fn Footer() -> impl IntoView {
    let host = use_webmcp_host();
    view! {
        <footer>
            <p>"A fictional club. See " <a href="/usage">"how agents use it"</a> "."</p>
            // Listing the tools would fetch their code for every visitor.
            <Show when=move || host.get().is_some()>
                <ToolList />
                <LookOnlySwitch />
            </Show>
        </footer>
    }
}

#[component]
fn ToolList() -> impl IntoView {
    let tools = use_registered_tools();
    view! {
        <ul class="tools" aria-label="Tools on this page">
            <For each=move || tools.get() key=Clone::clone let:tool>
                <li title=tool.description().to_owned()>{tool.name().to_owned()}</li>
            </For>
        </ul>
    }
}
