#[cfg(feature = "schemars")]
mod derived;
mod explicit;
mod properties;

use serde_json::{Value, json};

use super::{Input, Limits, Schema, SchemaResult, TypeSchema};

/// What a handler would be given, or the error's text.
fn admit(schema: &Schema, input: Value) -> Result<Value, String> {
    let input = Limits::default().take(input)?;
    Ok(schema
        .admit(&input, Limits::default())?
        .unwrap_or(input)
        .value()
        .clone())
}

/// A schema whose one field, `v`, is optional.
fn field(schema: Value) -> Schema {
    Schema::explicit(json!({ "type": "object", "properties": { "v": schema } })).unwrap()
}

#[cfg(feature = "schemars")]
fn derived<T: schemars::JsonSchema + 'static>() -> SchemaResult {
    TypeSchema::of::<T>().compile()
}
