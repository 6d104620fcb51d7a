//! Where a schema keeps its parts.

use serde_json::{Map, Value};

/// The schemas directly inside `node` that say what a value may be. `not` says the opposite.
pub(super) fn subschemas(node: &mut Map<String, Value>) -> Vec<&mut Value> {
    let mut found = Vec::new();
    for (keyword, value) in node {
        match (keyword.as_str(), value) {
            ("items" | "prefixItems" | "anyOf" | "oneOf" | "allOf", Value::Array(schemas)) => {
                schemas.iter_mut().for_each(|schema| found.push(schema));
            }
            (
                "properties" | "patternProperties" | "$defs" | "definitions",
                Value::Object(schemas),
            ) => schemas.values_mut().for_each(|schema| found.push(schema)),
            ("items" | "additionalProperties" | "propertyNames", schema) => found.push(schema),
            _ => {}
        }
    }
    found
}
