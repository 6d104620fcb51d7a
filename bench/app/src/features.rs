//! The features that the peers lack.

use leptos::prelude::*;
use leptos_router::{
    components::{Route, Router, Routes},
    path,
};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use webmcp_leptos::{
    devtools::WebMcpDevtools,
    manifest::{Handlers, Manifest, use_manifest_tools},
    prelude::*,
    router::{Page, track_routing, use_navigate_tool},
};

use crate::workloads::{Mount, mount_view};

#[wasm_bindgen]
pub fn tool_list() -> Mount {
    mount_view(|| {
        let tools = use_registered_tools();
        view! { <ul><For each=move || tools.get() key=Clone::clone let:tool><li>{tool.name().to_owned()}</li></For></ul> }
    })
}

#[wasm_bindgen]
pub fn forms() -> Mount {
    mount_view(use_webmcp_forms)
}

#[wasm_bindgen]
pub fn panel() -> Mount {
    mount_view(WebMcpDevtools)
}

#[wasm_bindgen]
pub fn manifest(json: String) -> Mount {
    mount_view(move || {
        use_manifest_tools(
            serde_json::from_str::<Manifest>(&json).unwrap_throw(),
            Handlers::default(),
        )
    })
}

#[wasm_bindgen]
pub fn validator(schema: String) -> Mount {
    let schema: Value = serde_json::from_str(&schema).unwrap_throw();
    mount_view(move || {
        _ = use_webmcp_tool(
            Tool::with_schema("validate", "Only validates", schema, || ())
                .read_only()
                .max_input_bytes(4 << 20),
        )
    })
}

#[wasm_bindgen]
pub fn site(tools_per_page: usize) -> Mount {
    let page = move |key: &'static str| {
        move || {
            (0..tools_per_page).for_each(|n| {
                _ = use_webmcp_tool(Tool::new(format!("{key}{n}"), "A page's tool", || ()))
            })
        }
    };
    mount_view(move || {
        view! {
            <Router set_is_routing=track_routing()>
                {_ = use_navigate_tool([Page::new("a", "One page", "/a"), Page::new("b", "Another", "/b")])}
                <Routes fallback=|| ()><Route path=path!("a") view=page("a") /><Route path=path!("b") view=page("b") /></Routes>
            </Router>
        }
    })
}
