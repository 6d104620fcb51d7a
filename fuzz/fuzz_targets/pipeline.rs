//! Any schema and any input, through the whole pipeline. The data is a line of input, then a schema.
#![no_main]

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use webmcp_leptos::{ErrorCode, prelude::*, testing::TestPage};

#[derive(Deserialize, JsonSchema, Serialize)]
#[serde(tag = "kind")]
enum Shape {
    Circle { radius: f32 },
    Dot,
}

#[derive(Deserialize, JsonSchema, Serialize)]
struct Typed {
    id: Option<u64>,
    #[schemars(length(max = 3), regex(pattern = "^a"))]
    name: Option<String>,
    #[serde(default)]
    shapes: Vec<Shape>,
    set: Option<BTreeSet<i8>>,
    map: Option<BTreeMap<u32, (bool, Option<f64>)>>,
}

libfuzzer_sys::fuzz_target!(|data: &str| {
    let (input, schema) = data.split_once('\n').unwrap_or((data, "{}"));
    let (Ok(input), Ok(schema)) = (
        serde_json::from_str::<Value>(input),
        serde_json::from_str::<Value>(schema),
    ) else {
        return;
    };
    let schema = json!({ "type": "object", "properties": { "v": schema } });
    let page = TestPage::mount(|| {
        use_webmcp_tool(Tool::new("typed", "Echoes a struct", |input: Typed| {
            Json(input)
        }));
        use_webmcp_tool(Tool::with_schema(
            "explicit",
            "Echoes any input",
            schema,
            |input: Value| input,
        ));
    });
    for (tool, input) in [
        ("typed", input.clone()),
        ("explicit", json!({ "v": input })),
    ] {
        match page.call(tool, input) {
            Ok(output) => assert!(serde_json::from_str::<Value>(&output.to_wire()).is_ok()),
            // A schema that was refused leaves no tool.
            Err(error) if error.code() == ErrorCode::Unmounted => assert_eq!(tool, "explicit"),
            Err(error) => {
                assert!(
                    error.code() == ErrorCode::InvalidInput && error.message().len() <= 2000,
                    "{error:?}"
                )
            }
        }
    }
});
