//! A server-rendered guestbook that agents can use in the page, or over MCP at `/mcp`.
//!
//! Run `cargo leptos serve --split` in this folder.

mod api;
pub mod app;
pub mod book;
pub mod error;
pub mod tools;

#[cfg(feature = "hydrate")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    console_error_panic_hook::set_once();
    leptos::mount::hydrate_body(app::App);
}
