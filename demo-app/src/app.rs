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
    calendar::Calendar,
    cart::{CartPanel, provide_cart},
    club::Club,
    help::Help,
    shop::Shop,
    usage::Usage,
};

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    provide_cart();
    use_usage_beacon();
    view! {
        <Title text="Saltmarsh Rovers" />
        <Meta name="description" content="The shop, fixtures and help desk of a fictional football club." />
        <Stylesheet href="/style.css" />
        <Link rel="icon" href="/crest.svg" />
        <WebMcpMeta tokens=[option_env!("WEBMCP_ORIGIN_TRIAL").unwrap_or_default()] />
        <Router set_is_routing=track_routing()>
            <Header />
            <main>
                <div class="stack">
                    <Routes fallback=|| view! { <h1>"Offside: there is no such page"</h1> }>
                        <Route path=path!("") view=Shop />
                        <Route path=path!("calendar") view=Calendar />
                        <Route path=path!("help") view=Help />
                        <Route path=path!("club") view=Club ssr=SsrMode::PartiallyBlocked />
                        <Route path=path!("usage") view=Usage />
                    </Routes>
                </div>
                <CartPanel />
            </main>
            <Footer />
        </Router>
        <WebMcpDevtools />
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
    let tools = use_registered_tools();
    view! {
        <footer>
            <p>"A fictional club. See " <a href="/usage">"how agents use it"</a> ". Tools on this page:"</p>
            <ul class="tools">
                <For each=move || tools.get() key=Clone::clone let:tool>
                    <li title=tool.description().to_owned()>{tool.name().to_owned()}</li>
                </For>
            </ul>
        </footer>
    }
}
