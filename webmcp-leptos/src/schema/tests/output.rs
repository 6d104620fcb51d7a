use schemars::JsonSchema;
use serde::Serialize;

use super::*;
use crate::{IntoToolResult, Json};

#[derive(JsonSchema, Serialize)]
struct Folder {
    #[serde(rename(serialize = "ID"))]
    id: u64,
    parent: Option<i64>,
    count: u8,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    children: Vec<Folder>,
}

#[test]
fn the_output_schema_fits_what_json_writes() {
    let schema = TypeSchema::for_output::<Vec<Folder>>()
        .output_schema()
        .unwrap();
    let folder = |id, parent, children| Folder {
        id,
        parent,
        count: 1,
        children,
    };
    let answer = Json([folder(
        1,
        None,
        vec![folder(u64::MAX, Some(i64::MIN), vec![])],
    )]);
    let written = answer.into_tool_result().unwrap().to_value();
    let validator = jsonschema::validator_for(&schema).unwrap();
    assert!(validator.is_valid(&written), "{written} for {schema}");
    assert!(!validator.is_valid(&json!([{ "ID": 1, "parent": null, "count": "1" }])));
    assert_eq!(
        schema["items"]["required"],
        json!(["ID", "parent", "count"])
    );
    assert!(!schema.to_string().contains("format"));
}
