//! The schema of what a tool answers.

use schemars::{SchemaGenerator, generate::SchemaSettings};
use serde_json::Value;

use super::{check_depth, walk::subschemas};

pub(super) fn schema(
    generate: fn(&mut SchemaGenerator) -> schemars::Schema,
) -> Result<Value, String> {
    let mut settings = SchemaSettings::draft2020_12().for_serialize();
    settings.inline_subschemas = true;
    let mut generator = settings.into_generator();
    let mut schema = generate(&mut generator);
    // Only a recursive type has any.
    let definitions = generator.take_definitions(false);
    let root = schema.ensure_object();
    if !definitions.is_empty() {
        root.insert("$defs".into(), definitions.into());
    }
    let mut schema = schema.to_value();
    check_depth(&mut schema)?;
    describe_numbers(&mut schema);
    Ok(schema)
}

/// Replaces Rust's number formats, which validators do not know, with what `Json` really writes.
fn describe_numbers(schema: &mut Value) {
    let Value::Object(node) = schema else {
        return;
    };
    subschemas(node).into_iter().for_each(describe_numbers);
    let mut kinds = match node.get("type") {
        Some(Value::Array(kinds)) => kinds.clone(),
        kind => kind.into_iter().cloned().collect(),
    };
    if !kinds
        .iter()
        .any(|kind| kind == "integer" || kind == "number")
    {
        return;
    }
    let format = node.remove("format").unwrap_or_default();
    let bits = format.as_str().map(|name| name.trim_start_matches('u'));
    if matches!(bits, Some("int" | "int64" | "int128")) {
        kinds.push("string".into());
        node.insert("type".into(), kinds.into());
        super::advertise::add_line(node, "Beyond 2^53 it is a string of digits.");
    }
}
