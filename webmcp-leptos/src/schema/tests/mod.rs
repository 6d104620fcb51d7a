mod choices;
#[cfg(feature = "schemars")]
mod derived;
mod emitted;
mod explicit;
#[cfg(feature = "schemars")]
mod hosts;
#[cfg(feature = "schemars")]
mod output;
mod patterns;
mod properties;
#[cfg(feature = "schemars")]
mod typed;
#[cfg(feature = "schemars")]
mod variants;

use serde_json::{Value, json};

use super::{Input, Limits, Schema, SchemaResult, TypeSchema, api_rules};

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

/// What becomes of `value` in the optional field of `schema`.
fn admit_field(schema: Value, value: Value) -> Result<Value, String> {
    admit(&field(schema), json!({ "v": value }))
        .map(|input| input.get("v").cloned().unwrap_or("absent".into()))
}

#[cfg(feature = "schemars")]
fn derived<T: schemars::JsonSchema + 'static>() -> SchemaResult {
    TypeSchema::of::<T>().compile()
}

impl Schema {
    fn with_plain_choices(&self, path: &str, values: &[String]) -> Result<Self, String> {
        let unlabelled = |value: &String| super::Choice {
            value: value.as_str().into(),
            label: None,
        };
        self.with_choices(path, &values.iter().map(unlabelled).collect::<Vec<_>>())
    }
}
