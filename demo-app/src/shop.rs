use leptos::prelude::*;
use leptos_meta::Title;
use leptos_router::{
    components::Form,
    hooks::{use_navigate, use_query_map},
    params::ParamsMap,
};
use webmcp_leptos::prelude::*;

use crate::{
    cart::Cart,
    newsletter::Newsletter,
    products::{Product, search},
};

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// Words from a product's name. Empty for everything.
    query: String,
}

fn use_search_tool() {
    let navigate = use_navigate();
    let search_and_show = move |Search { query }| {
        let params = ParamsMap::from_iter([("q", query.clone())]);
        navigate(&params.to_query_string(), Default::default());
        Json(search(&query))
    };
    let description = "Search the club shop and show the results";
    use_webmcp_tool(Tool::new("search_products", description, search_and_show));
}

#[component]
pub fn Shop() -> impl IntoView {
    use_search_tool();
    let cart: Cart = expect_context();
    let params = use_query_map();
    let query = move || params.read().get("q").unwrap_or_default();
    let max_price = move || params.read().get("max").unwrap_or_default();
    let shown = move || {
        let max_price = max_price().parse().unwrap_or(f64::INFINITY);
        let mut found = search(&query());
        found.retain(|product| f64::from(product.pounds) <= max_price);
        found
    };
    view! {
        <Title text="Shop" />
        <h1>"Wear the marsh"</h1>
        <p class="muted">"This season's kit and match-day essentials."</p>
        <Form action="/" {..tool_form("filter_products", "Filter the products on show by name or price").auto_submit()}>
            <div class="row bottom">
                <label>"Search" <input type="search" name="q" value=query prop:value=query /></label>
                <label>
                    "Highest price in £"
                    <input type="number" name="max" min="0" step="any" value=max_price prop:value=max_price />
                </label>
                <button>"Filter"</button>
            </div>
        </Form>
        // As a form, this works before hydration. Agents have `add_to_cart` for the same action.
        <ActionForm action=cart.add>
            <ul class="products">
                <For each=shown key=|product| product.sku let:product><ProductCard product /></For>
            </ul>
        </ActionForm>
        <p class="muted">{move || shown().is_empty().then_some("Nothing matches that.")}</p>
        <Newsletter />
    }
}

#[component]
fn ProductCard(product: &'static Product) -> impl IntoView {
    let (outline, colour) = product.picture;
    view! {
        <li class="card">
            <svg viewBox="0 0 24 24" aria-hidden="true"><path d=outline fill=colour /></svg>
            <div class="row"><h2>{product.name}</h2> <span>"£" {product.pounds}</span></div>
            <button name="sku" value=product.sku aria-label=format!("Add to cart: {}", product.name)>
                "Add to cart"
            </button>
        </li>
    }
}
