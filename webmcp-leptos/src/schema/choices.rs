//! A field's choices, set from live data.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::{Schema, marks};
use crate::json;

/// One value that a field may take.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// A string or an integer.
    pub(crate) value: Value,
    /// What people call it. An agent is told it, and may send it for the value.
    pub(crate) label: Option<String>,
}

/// The schema of a field that takes one of `choices`, for any way of making a [`Schema`].
///
/// What is advertised for it explains the labels, or only counts the choices if there are many.
pub(crate) fn choice_field(choices: &[Choice]) -> Value {
    let mut field = Map::new();
    limit_to(&mut field, choices);
    field.into()
}

fn are_integers(choices: &[Choice]) -> bool {
    let is_integer = |choice: &Choice| choice.value.is_i64() || choice.value.is_u64();
    !choices.is_empty() && choices.iter().all(is_integer)
}

fn limit_to(field: &mut Map<String, Value>, choices: &[Choice]) {
    let kind = if are_integers(choices) {
        "integer"
    } else {
        "string"
    };
    let is_text = *field.entry("type").or_insert(kind.into()) == "string";
    let (mut seen, mut values, mut labels) = (HashSet::new(), Vec::new(), Vec::new());
    for choice in choices {
        let value = match &choice.value {
            Value::Number(_) if is_text => json::text(&choice.value).into(),
            value => value.clone(),
        };
        if seen.insert(json::text(&value)) {
            values.push(value);
            labels.push(Value::from(choice.label.clone()));
        }
    }
    field.insert("enum".into(), values.into());
    field.insert(marks::LABELS.into(), labels.into());
}

impl Schema {
    /// This schema with the string or integer field at `path` (`size`, `address.country`), or that
    /// list's items, limited to `choices`.
    pub(crate) fn with_choices(&self, path: &str, choices: &[Choice]) -> Result<Self, String> {
        let refusal = |reason| format!("it has choices for \"{path}\", which is {reason}");
        let mut source = self.source.clone();
        let mut field =
            find(&mut source, path).ok_or_else(|| refusal("not a field of its input"))?;
        if field["type"] == "array" {
            field = &mut field["items"];
        }
        let kind = field.get("type").cloned().unwrap_or_default();
        if kind == "integer" && !choices.is_empty() && !are_integers(choices) {
            return Err(refusal("an integer and not a string"));
        }
        let field = field
            .as_object_mut()
            .filter(|_| kind.is_null() || kind == "string" || kind == "integer")
            .ok_or_else(|| refusal("not a string, an integer or a list of them"))?;
        limit_to(field, choices);
        // A field of no declared type may take null as well, or be typed by a `$ref`.
        if kind.is_null() {
            field.remove("type");
        }

        let mut schema = Self::compile(source, self.rules.origin)?;
        schema.starved = hide_empty_choices(&mut schema.advertised);
        Ok(schema)
    }
}

fn find<'a>(schema: &'a mut Value, path: &str) -> Option<&'a mut Value> {
    if schema["type"] == "array" {
        return find(schema.get_mut("items")?, path);
    }
    match path.split_once('.') {
        Some((name, rest)) if schema["properties"].get(path).is_none() => {
            find(schema.get_mut("properties")?.get_mut(name)?, rest)
        }
        _ => schema
            .get_mut("properties")?
            .get_mut(path)
            .filter(|field| field.is_object()),
    }
}

/// Clients reject `"enum": []`, so a field that no value fits is not offered, and a list of such values
/// must be empty. Returns whether no value fits `schema` itself.
fn hide_empty_choices(schema: &mut Value) -> bool {
    let Value::Object(schema) = schema else {
        return false;
    };
    let mut is_impossible = schema
        .get("enum")
        .and_then(Value::as_array)
        .is_some_and(Vec::is_empty);
    if is_impossible {
        schema.remove("enum");
    }
    let mut hidden = Vec::new();
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|name, field| {
            let is_hidden = hide_empty_choices(field);
            hidden.extend(is_hidden.then(|| Value::from(name.as_str())));
            !is_hidden
        });
    }
    if let Some(Value::Array(required)) = schema.get_mut("required") {
        is_impossible |= required.iter().any(|name| hidden.contains(name));
        required.retain(|name| !hidden.contains(name));
    }
    if schema.get_mut("items").is_some_and(hide_empty_choices) {
        schema.insert("maxItems".into(), 0.into());
        is_impossible |= schema.get("minItems").and_then(Value::as_u64) > Some(0);
    }
    is_impossible
}
