//! Tools that are data: a server or a file describes them, and the page runs them.
//!
//! ```
//! use leptos::prelude::*;
//! use webmcp_leptos::manifest::{Manifest, ManifestTools};
//!
//! #[server]
//! async fn page_tools(page: String) -> Result<Manifest, ServerFnError> {
//!     let toml = r#"
//!         [[tools]]
//!         name = "get_hours"
//!         description = "When the shop is open"
//!         primitive = "static"
//!         data = { weekdays = "9 to 5" }
//!     "#;
//!     Ok(if page == "/shop" { Manifest::from_toml(toml)? } else { Manifest::default() })
//! }
//!
//! #[component]
//! fn Tools(path: Signal<String>) -> impl IntoView {
//!     view! { <ManifestTools page=path load=page_tools /> }
//! }
//! ```

mod behaviour;
mod component;
mod data;
mod link;
mod primitives;
mod providers;
mod search;
mod search_tool;
mod template;

pub use self::{
    component::{ManifestTools, ManifestToolsProps, use_manifest_tools},
    data::{Destination, Manifest, ManifestError, ManifestTool, Primitive},
    primitives::Handlers,
    providers::Providers,
    search::SearchIndex,
};
