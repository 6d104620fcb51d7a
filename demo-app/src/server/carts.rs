//! Each visitor's cart, kept in memory under a cookie.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
};

use axum::{Extension, extract::Request, middleware::Next, response::IntoResponse};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};
use leptos::prelude::ServerFnError;
use uuid::Uuid;

type Quantities = BTreeMap<String, u32>;

#[derive(Clone, Default)]
pub struct Carts(Arc<Mutex<HashMap<Uuid, Quantities>>>);

#[derive(Clone)]
struct Visitor(Uuid);

pub async fn identify_visitor(
    mut jar: CookieJar,
    mut request: Request,
    next: Next,
) -> impl IntoResponse {
    let known = jar
        .get("visitor")
        .and_then(|cookie| cookie.value().parse().ok());
    let id = known.unwrap_or_else(Uuid::new_v4);
    if known.is_none() {
        jar = jar.add(
            Cookie::build(("visitor", id.to_string()))
                .path("/")
                .http_only(true)
                .same_site(SameSite::Lax),
        );
    }
    request.extensions_mut().insert(Visitor(id));
    (jar, next.run(request).await)
}

/// Runs `change` on the current visitor's quantities by SKU.
pub async fn with_cart<T>(change: impl FnOnce(&mut Quantities) -> T) -> Result<T, ServerFnError> {
    let (Extension(Carts(carts)), Extension(Visitor(id))) = leptos_axum::extract().await?;
    let mut carts = carts.lock()?;
    let mut cart = carts.remove(&id).unwrap_or_default();
    let result = change(&mut cart);
    if !cart.is_empty() {
        carts.insert(id, cart);
    }
    Ok(result)
}
