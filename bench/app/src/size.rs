//! A counter and a keyed list, with the tools that the features choose.

use leptos::prelude::*;

#[component]
pub fn App() -> impl IntoView {
    let (count, skus) = (RwSignal::new(0u32), RwSignal::new(Vec::<String>::new()));
    let add = adder(count, skus);
    #[cfg(feature = "lazy-tools")]
    webmcp_leptos::use_lazy_tools(move || lazy_tools(count, skus));
    #[cfg(all(
        any(feature = "typed", feature = "explicit"),
        not(feature = "lazy-tools")
    ))]
    tools::declare(add);
    let form = view! { <form><input name="sku" /></form> };
    #[cfg(feature = "form")]
    let form = form.add_any_attr(webmcp_leptos::tool_form("add", "Add a product").auto_submit());
    view! {
        <button on:click=move |_| add(count.get().to_string(), 1)>{count}</button>
        <For each=move || skus.get() key=String::clone let:sku><li>{sku}</li></For>
        {form}
    }
}

fn adder(count: RwSignal<u32>, skus: RwSignal<Vec<String>>) -> impl Fn(String, u32) + Copy {
    move |sku, qty| {
        *count.write() += qty;
        skus.write().push(sku);
    }
}

#[cfg(feature = "lazy-tools")]
#[lazy]
fn lazy_tools(count: RwSignal<u32>, skus: RwSignal<Vec<String>>) {
    tools::declare(adder(count, skus));
    webmcp_leptos::use_webmcp_forms();
}

#[cfg(any(feature = "typed", feature = "explicit"))]
mod tools {
    use webmcp_leptos::prelude::*;

    #[derive(Deserialize)]
    #[cfg_attr(feature = "typed", derive(JsonSchema))]
    struct Add {
        /// The product's SKU.
        sku: String,
        /// How many.
        qty: u32,
    }

    #[derive(Serialize)]
    struct Added {
        qty: u32,
    }

    pub fn declare(add: impl Fn(String, u32) + Copy + 'static) {
        let run = move |Add { sku, qty }| {
            add(sku, qty);
            Json(Added { qty })
        };
        #[cfg(feature = "explicit")]
        use_webmcp_tool(Tool::with_schema(
            "add",
            "Add a product",
            serde_json::json!({
                "type": "object",
                "properties": { "sku": { "type": "string" }, "qty": { "type": "integer", "minimum": 0 } },
                "required": ["sku", "qty"],
            }),
            run,
        ));
        #[cfg(feature = "typed")]
        {
            let tool = Tool::new("add", "Add a product", run);
            #[cfg(feature = "confirm")]
            let tool = tool.confirm(|input| format!("Add {}?", input.sku));
            use_webmcp_tool(tool);
        }
        #[cfg(feature = "ten")]
        nine_more(add);
    }

    #[cfg(feature = "ten")]
    fn nine_more(add: impl Fn(String, u32) + Copy + 'static) {
        macro_rules! tools {
            ($($name:ident { $text:ident, $other:ident: $kind:ty })*) => {$(
                #[derive(Deserialize, JsonSchema)]
                struct $name {
                    /// Some text.
                    $text: String,
                    /// Something else.
                    $other: $kind,
                }
                use_webmcp_tool(Tool::new(stringify!($name), "Another tool", move |input: $name| {
                    std::hint::black_box(input.$other);
                    add(input.$text, 1)
                }));
            )*};
        }
        tools! {
            Search { query, limit: Option<u32> }
            Remove { id, forever: bool }
            Tag { item, tags: Vec<String> }
            Rate { product, stars: u8 }
            Pay { payee, amount: f64 }
            Rename { from, to: String }
            Note { title, body: Option<String> }
            Move { list, offset: i32 }
            Toggle { setting, on: Option<bool> }
        }
    }
}
