//! The cart's server functions.

use leptos::prelude::*;
use webmcp_leptos::prelude::*;

use super::error::{CartError, MAX_QUANTITY};
#[cfg(feature = "ssr")]
use crate::{products::product, server::carts::with_cart};

#[derive(Clone, Deserialize, Serialize)]
pub struct Line {
    pub sku: String,
    pub name: String,
    pub quantity: u32,
    pub pounds: u32,
}

/// A server function's argument cannot carry a schema's limits, but its type can.
#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
#[serde(transparent)]
pub struct Quantity(#[schemars(range(min = 1, max = MAX_QUANTITY))] u32);

#[server]
pub async fn get_cart() -> Result<Vec<Line>, CartError> {
    let line = |(sku, quantity): (String, u32)| {
        product(&sku).map(|product| Line {
            sku,
            name: product.name.into(),
            quantity,
            pounds: product.pounds * quantity,
        })
    };
    Ok(with_cart(|cart| cart.clone())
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
    quantity: Option<Quantity>,
) -> Result<String, CartError> {
    let name = product(&sku).ok_or(CartError::NoSuchProduct)?.name;
    // Anyone can call a server function, so it checks again what the tool's schema says.
    let added = quantity.map_or(1, |Quantity(count)| count);
    let total = with_cart(|cart| {
        let held = cart.get(&sku).copied().unwrap_or(0);
        let room = MAX_QUANTITY - held;
        if !(1..=room).contains(&added) {
            return Err(CartError::Limit { room });
        }
        cart.insert(sku, held + added);
        Ok(held + added)
    });
    let total = total.await??;
    Ok(format!("The cart now has {total} × {name}."))
}

#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]
pub async fn remove_from_cart(
    /// The product's SKU.
    sku: String,
) -> Result<String, CartError> {
    let removed = with_cart(|cart| cart.remove(&sku)).await?;
    removed
        .map(|_| "Removed.".into())
        .ok_or(CartError::NotInCart)
}
