//! The app that each peer in `bench/peers/` also implements.

use std::{any::Any, cell::Cell};

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use webmcp_leptos::prelude::*;

/// A view on the page, until `free()` unmounts it.
#[wasm_bindgen]
pub struct Mount(#[expect(dead_code, reason = "dropping it unmounts the view")] Box<dyn Any>);

pub fn mount_view<V: IntoView + 'static>(view: impl FnOnce() -> V + 'static) -> Mount {
    Mount(Box::new(leptos::mount::mount_to(
        document().body().unwrap_throw(),
        || view().into_any(),
    )))
}

thread_local! {
    /// The latest mount's own. A signal that outlived the mounts would keep each one's dead subscriber.
    static COUNT: Cell<Option<RwSignal<u32>>> = const { Cell::new(None) };
}

#[derive(Deserialize, JsonSchema, Serialize)]
struct Line {
    sku: String,
    qty: u32,
}

#[derive(Deserialize, JsonSchema)]
struct Lines {
    items: Vec<Line>,
}

#[derive(Serialize)]
struct Count {
    ok: bool,
    count: u32,
}

#[component]
fn Adder(name: String, count: RwSignal<u32>) -> impl IntoView {
    use_webmcp_tool(Tool::new(name, "Add a product", move |line: Line| {
        *count.write() += line.qty;
        Json(Count {
            ok: true,
            count: count.get(),
        })
    }));
}

#[wasm_bindgen]
pub fn mount(tools: usize) -> Mount {
    mount_view(move || {
        let count = RwSignal::new(0);
        COUNT.set(Some(count));
        view! { <output>{count}</output> {(0..tools).map(|n| view! { <Adder name=format!("t{n}") count /> }).collect_view()} }
    })
}

#[wasm_bindgen]
pub fn mount_bulk() -> Mount {
    mount_view(|| {
        let items: Vec<_> = (0..1000)
            .map(|n| Line {
                sku: format!("sku-{n}"),
                qty: n,
            })
            .collect();
        let items: &'static [Line] = items.leak();
        use_webmcp_tool(
            Tool::new("items_in", "Count items", |lines: Lines| {
                Json(Count {
                    ok: true,
                    count: lines.items.len() as u32,
                })
            })
            .read_only(),
        );
        use_webmcp_tool(Tool::new("items_out", "List items", move || Json(items)).read_only());
    })
}

#[wasm_bindgen]
pub fn update() {
    *COUNT.get().unwrap_throw().write() += 1;
}
