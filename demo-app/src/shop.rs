use leptos::prelude::*;
use leptos_router::{
    components::Form,
    hooks::{use_navigate, use_query_map},
    params::ParamsMap,
};
use webmcp_leptos::prelude::*;

use crate::{
    cart::{AddToCart, Cart},
    newsletter::Newsletter,
};

#[derive(Serialize)]
pub struct Product {
    pub sku: &'static str,
    pub name: &'static str,
    pub pounds: u32,
    /// An SVG path and its colour.
    #[serde(skip)]
    picture: (&'static str, &'static str),
}

const SHIRT: &str = "M8 3 2 6l2 5 3-1v11h10V10l3 1 2-5-6-3a4 3 0 0 1-8 0z";
const SCARF: &str = "M5 3h12a3 3 0 0 1 0 6H5a3 3 0 0 1 0-6zm8 6v12h5V9M13 13h5m-5 4h5M6 9v7h5V9";
const HAT: &str = "M4 16a8 9 0 0 1 16 0zm-1 0h18v5H3zm9-9a2 2 0 1 1 .1 0z";
const BALL: &str = "M12 2a10 10 0 1 0 .1 0zm0 6 4 3-1.5 4.5h-5L8 11zm0 0V2m4 9 5.5-2m-7 6.5L18 20m-8.5-4.5L6 20m2-9L2.5 9";
const MUG: &str = "M4 5h12v12a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3zm12 3h2a3.5 3.5 0 0 1 0 7h-2v-2h2a1.5 1.5 0 0 0 0-3h-2";

static PRODUCTS: [Product; 6] = [
    Product {
        sku: "home-shirt",
        name: "Home shirt",
        pounds: 55,
        picture: (SHIRT, "#f4b942"),
    },
    Product {
        sku: "away-shirt",
        name: "Away shirt",
        pounds: 55,
        picture: (SHIRT, "#4fb3ab"),
    },
    Product {
        sku: "scarf",
        name: "Bar scarf",
        pounds: 16,
        picture: (SCARF, "#e09f1f"),
    },
    Product {
        sku: "hat",
        name: "Bobble hat",
        pounds: 14,
        picture: (HAT, "#4fb3ab"),
    },
    Product {
        sku: "ball",
        name: "Match ball",
        pounds: 28,
        picture: (BALL, "#e09f1f"),
    },
    Product {
        sku: "mug",
        name: "Half-time mug",
        pounds: 9,
        picture: (MUG, "#f4b942"),
    },
];

pub fn product(sku: &str) -> Option<&'static Product> {
    PRODUCTS.iter().find(|product| product.sku == sku)
}

pub fn skus() -> Vec<String> {
    PRODUCTS.iter().map(|product| product.sku.into()).collect()
}

fn search(query: &str) -> Vec<&'static Product> {
    let query = query.to_lowercase();
    let has_all_words = |name: String| {
        query
            .split_whitespace()
            .all(|word| name.contains(word.trim_end_matches('s')))
    };
    PRODUCTS
        .iter()
        .filter(|product| has_all_words(product.name.to_lowercase()))
        .collect()
}

#[derive(Deserialize, JsonSchema)]
struct Search {
    /// Words from a product's name. Empty for everything.
    query: String,
}

#[component]
pub fn Shop() -> impl IntoView {
    let (cart, params, navigate) = (expect_context::<Cart>(), use_query_map(), use_navigate());
    let query = move || params.read().get("q").unwrap_or_default();
    let max_price = move || {
        params
            .read()
            .get("max")
            .and_then(|max| max.parse::<u32>().ok())
    };

    use_webmcp_tool(Tool::new(
        "search_products",
        "Search the club shop and show the results",
        move |Search { query }| {
            navigate(
                &ParamsMap::from_iter([("q", query.clone())]).to_query_string(),
                Default::default(),
            );
            Json(search(&query))
        },
    ));

    let shown = move || {
        let mut found = search(&query());
        found.retain(|product| max_price().is_none_or(|max| product.pounds <= max));
        found
    };
    view! {
        <h1>"Wear the marsh"</h1>
        <p class="muted">"This season's kit and match-day essentials."</p>
        <Form action="/" {..tool_form("filter_products", "Filter the products on show by name or price").auto_submit()}>
            <div class="row bottom">
                <label>"Search" <input type="search" name="q" prop:value=query /></label>
                <label>"Highest price in £" <input type="number" name="max" min="0" prop:value=move || params.read().get("max").unwrap_or_default() /></label>
                <button>"Filter"</button>
            </div>
        </Form>
        <ul class="products">
            <For each=shown key=|product| product.sku let:product>
                <li class="card">
                    <svg viewBox="0 0 24 24" aria-hidden="true"><path d=product.picture.0 fill=product.picture.1 /></svg>
                    <div class="row"><h2>{product.name}</h2> <span>"£" {product.pounds}</span></div>
                    <button on:click=move |_| _ = cart.add.dispatch(AddToCart { sku: product.sku.into(), quantity: None })>
                        "Add to cart"
                    </button>
                </li>
            </For>
        </ul>
        <p class="muted">{move || shown().is_empty().then_some("Nothing matches that.")}</p>
        <Newsletter />
    }
}
