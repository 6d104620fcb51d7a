//! Navigation through `leptos_router`, answered once the new page and its tools are there.
//!
//! ```
//! use leptos::prelude::*;
//! use leptos_router::components::Router;
//! use webmcp_leptos::{prelude::*, router::{Page, track_routing, use_navigate_tool}};
//!
//! #[derive(Deserialize, JsonSchema)]
//! struct Order {
//!     /// The order's number.
//!     id: u32,
//! }
//!
//! #[component]
//! fn App() -> impl IntoView {
//!     view! { <Router set_is_routing=track_routing()><Nav /></Router> }
//! }
//!
//! #[component]
//! fn Nav() -> impl IntoView {
//!     use_navigate_tool([
//!         Page::new("home", "The start page", "/"),
//!         Page::new("order", "One order", "/orders/:id").params::<Order>(),
//!     ]);
//! }
//! ```

pub use crate::{
    hooks::routing::{hold_navigation, track_routing, use_navigate_tool},
    navigation::{Arrival, IntoPages, Page},
};
