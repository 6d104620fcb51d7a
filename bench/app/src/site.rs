//! A small shop with a router, server functions and a form. With `site-tools` it has four tools.

use leptos::prelude::*;
use leptos_router::{
    components::{A, Route, Router, Routes},
    hooks::use_params_map,
    path,
};
use serde::{Deserialize, Serialize};
#[cfg(feature = "site-tools")]
use webmcp_leptos::{
    prelude::*,
    router::{Page, track_routing, use_navigate_tool},
};

#[cfg(feature = "site-tools")]
macro_rules! declare {
    ($tools:expr) => {{
        #[cfg(feature = "site-lazy")]
        use_lazy_tools(move || $tools);
        #[cfg(not(feature = "site-lazy"))]
        $tools;
    }};
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Product {
    sku: String,
    price: f64,
}

#[server]
async fn products() -> Result<Vec<Product>, ServerFnError> {
    Ok(Vec::new())
}

#[cfg_attr(not(feature = "site-tools"), server)]
#[cfg_attr(feature = "site-tools", server(input_derive = (Clone, Serialize, Deserialize, JsonSchema)))]
async fn buy(sku: String, quantity: u32) -> Result<String, ServerFnError> {
    Ok(format!("{quantity} of {sku}"))
}

#[server]
async fn subscribe(email: String) -> Result<String, ServerFnError> {
    Ok(email)
}

#[component]
pub fn App() -> impl IntoView {
    #[cfg(feature = "site-tools")]
    let set_is_routing = track_routing();
    #[cfg(not(feature = "site-tools"))]
    let (_, set_is_routing) = signal(false);
    view! { <Router set_is_routing><Pages /></Router> }
}

#[component]
fn Pages() -> impl IntoView {
    #[cfg(feature = "site-tools")]
    declare!(navigate_tool());
    view! {
        <Routes fallback=|| "Not found">
            <Route path=path!("") view=Shop />
            <Route path=path!(":sku") view=Detail />
        </Routes>
    }
}

#[component]
fn Shop() -> impl IntoView {
    let (all, join) = (
        Resource::new(|| (), |()| products()),
        ServerAction::<Subscribe>::new(),
    );
    let row = |Product { sku, price }| view! { <li><A href=sku.clone()>{sku}</A> {price}</li> };
    let list = move || {
        Suspend::new(async move { all.await.map(|all| all.into_iter().map(row).collect_view()) })
    };
    let form = view! { <ActionForm action=join><input name="email" type="email" /></ActionForm> };
    #[cfg(feature = "site-tools")]
    let form = {
        declare!(list_tool(all));
        form.add_any_attr(
            tool_form("subscribe", "Join the list")
                .auto_submit()
                .answer_with(join),
        )
    };
    view! { <Suspense><ul>{list}</ul></Suspense> {form} }
}

#[component]
fn Detail() -> impl IntoView {
    let (params, buy) = (use_params_map(), ServerAction::<Buy>::new());
    #[cfg(feature = "site-tools")]
    declare!(buy_tool(buy));
    let sku = move || params.read().get("sku").unwrap_or_default();
    view! {
        <button on:click=move |_| _ = buy.dispatch(Buy { sku: sku(), quantity: 1 })>"Buy"</button>
        {move || buy.value().get()}
    }
}

#[cfg(feature = "site-tools")]
#[cfg_attr(feature = "site-lazy", lazy)]
fn navigate_tool() {
    use_navigate_tool([Page::new("shop", "All products", "/")]);
}

#[cfg(feature = "site-tools")]
#[cfg_attr(feature = "site-lazy", lazy)]
fn list_tool(all: Resource<Result<Vec<Product>, ServerFnError>>) {
    let list = async move || all.await.map(Json);
    use_webmcp_tool(Tool::new("list_products", "List the products", list).read_only());
}

#[cfg(feature = "site-tools")]
#[cfg_attr(feature = "site-lazy", lazy)]
fn buy_tool(buy: ServerAction<Buy>) {
    let tool = Tool::from_action("buy", "Buy", buy);
    use_webmcp_tool(tool.confirm(|buy| format!("Buy {}?", buy.sku)));
}
