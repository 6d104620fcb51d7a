//! The site of Saltmarsh Rovers, a club that does not exist.

pub mod app;
mod assistant;
pub mod calendar;
mod cart;
mod club;
mod contact;
mod feedback;
pub mod fixtures;
pub mod help;
mod newsletter;
pub mod origin;
mod products;
#[cfg(feature = "ssr")]
pub mod server;
mod shop;
mod usage;

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(app::App);
}

#[cfg(feature = "csr")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
pub fn start() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
