//! The apps that the benchmark measures.

#[cfg(feature = "workloads")]
mod features;
#[cfg(feature = "site")]
pub mod site;
pub mod size;
#[cfg(feature = "workloads")]
mod workloads;

#[cfg(not(feature = "workloads"))]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn main() {
    #[cfg(feature = "site")]
    use site::App;
    #[cfg(not(feature = "site"))]
    use size::App;

    #[cfg(feature = "panic-hook")]
    console_error_panic_hook::set_once();
    #[cfg(feature = "lazy-bare")]
    leptos::task::spawn_local(nothing_much());
    #[cfg(feature = "hydrate")]
    leptos::mount::hydrate_body(App);
    #[cfg(not(feature = "hydrate"))]
    leptos::mount::mount_to_body(App);
}

/// Any split point brings Leptos's loader, which a split app has already.
#[cfg(all(feature = "lazy-bare", not(feature = "workloads")))]
#[leptos::lazy]
fn nothing_much() {
    leptos::prelude::document().set_title("Loaded");
}
