//! The cart. Buttons and tools dispatch the same actions, so the page reacts alike to both.

use leptos::prelude::*;
use webmcp_leptos::prelude::*;

use crate::shop::{product, skus};

#[derive(Clone, Deserialize, Serialize)]
pub struct Line {
    sku: String,
    name: String,
    quantity: u32,
    pounds: u32,
}

#[server]
async fn get_cart() -> Result<Vec<Line>, ServerFnError> {
    let line = |(sku, quantity): (String, u32)| {
        product(&sku).map(|product| Line {
            sku,
            name: product.name.into(),
            quantity,
            pounds: product.pounds * quantity,
        })
    };
    Ok(crate::server::carts::with_cart(|cart| cart.clone())
        .await?
        .into_iter()
        .filter_map(line)
        .collect())
}

#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]
pub async fn add_to_cart(
    /// The product's SKU.
    sku: String,
    /// How many to add. One if left out.
    quantity: Option<u8>,
) -> Result<String, ServerFnError> {
    let name = product(&sku)
        .ok_or_else(|| ServerFnError::new("There is no such product."))?
        .name;
    let total = crate::server::carts::with_cart(|cart| {
        let total = cart.get(&sku).unwrap_or(&0) + u32::from(quantity.unwrap_or(1));
        (1..=99)
            .contains(&total)
            .then(|| cart.insert(sku, total))
            .map(|_| total)
    });
    let total = total
        .await?
        .ok_or_else(|| ServerFnError::new("A cart holds 1 to 99 of a product."))?;
    Ok(format!("The cart now has {total} × {name}."))
}

#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]
async fn remove_from_cart(
    /// The product's SKU.
    sku: String,
) -> Result<String, ServerFnError> {
    let removed = crate::server::carts::with_cart(|cart| cart.remove(&sku)).await?;
    removed
        .map(|_| "Removed.".into())
        .ok_or_else(|| ServerFnError::new("That product is not in the cart."))
}

#[derive(Clone, Copy)]
pub struct Cart {
    pub add: ServerAction<AddToCart>,
    remove: ServerAction<RemoveFromCart>,
    lines: Resource<Result<Vec<Line>, ServerFnError>>,
}

pub fn provide_cart() {
    let (add, remove) = (ServerAction::new(), ServerAction::new());
    let lines = Resource::new(
        move || (add.version().get(), remove.version().get()),
        |_| get_cart(),
    );
    provide_context(Cart { add, remove, lines });
}

#[component]
pub fn CartPanel() -> impl IntoView {
    let Cart { add, remove, lines } = expect_context();

    use_webmcp_tool(
        Tool::new("get_cart", "List the cart's items", async move || {
            lines.await.map(Json)
        })
        .read_only(),
    );
    use_webmcp_tool(
        Tool::from_action("add_to_cart", "Add a product to the cart", add)
            .choices("sku", skus())
            .wait_for(lines),
    );
    use_webmcp_tool(
        Tool::from_action("remove_from_cart", "Remove a product from the cart", remove)
            .choices("sku", skus())
            .confirm(|input| {
                product(&input.sku)
                    .map(|product| format!("Remove {} from your cart?", product.name))
            })
            .wait_for(lines),
    );

    let row = move |Line {
                        sku,
                        name,
                        quantity,
                        pounds,
                    }| {
        view! {
            <li class="row">
                <span>{quantity} " × " {name.clone()}</span>
                <span>"£" {pounds}</span>
                <button class="quiet" aria-label=format!("Remove {name}") on:click=move |_| _ = remove.dispatch(RemoveFromCart { sku: sku.clone() })>
                    "✕"
                </button>
            </li>
        }
    };
    let contents = move || {
        Suspend::new(async move {
            let lines = match lines.await {
                Ok(lines) if lines.is_empty() => {
                    return view! { <p class="muted">"Nothing here yet."</p> }.into_any();
                }
                Ok(lines) => lines,
                Err(_) => {
                    return view! { <p class="error">"The cart cannot be loaded."</p> }.into_any();
                }
            };
            let total: u32 = lines.iter().map(|line| line.pounds).sum();
            view! {
                <ul>{lines.into_iter().map(row).collect_view()}</ul>
                <p class="row total"><span>"Total"</span> <span>"£" {total}</span></p>
            }
            .into_any()
        })
    };
    view! {
        <section class="card stack cart" aria-label="Cart" aria-busy=move || (add.pending().get() || remove.pending().get()).to_string()>
            <h2>"Your cart"</h2>
            <Transition>{contents}</Transition>
            <p class="error" role="alert">{move || add.value().get()?.err().map(|_| "That could not be added.")}</p>
        </section>
    }
}
