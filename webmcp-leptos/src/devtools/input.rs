//! Reading and changing the input that a form builds.

use leptos::prelude::*;
use serde_json::{Value, json};

/// One field's place in an input.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    input: RwSignal<Value>,
    path: StoredValue<Vec<String>>,
}

impl Slot {
    pub(super) fn root(input: RwSignal<Value>) -> Self {
        let path = StoredValue::default();
        Self { input, path }
    }

    pub(super) fn field(self, name: &str) -> Self {
        let mut path = self.path.get_value();
        path.push(name.into());
        let path = StoredValue::new(path);
        Self { path, ..self }
    }

    /// It does not subscribe: a control must not be rewritten under the cursor.
    pub(super) fn get(self) -> Option<Value> {
        let (input, path) = (self.input.read_untracked(), self.path.get_value());
        let found = path.iter().try_fold(&*input, |value, name| value.get(name));
        found.cloned()
    }

    pub(super) fn set(self, value: Option<Value>) {
        put(&mut self.input.write(), &self.path.get_value(), value);
    }
}

/// An object goes when its last field does, so that an optional one can be left out again.
fn put(object: &mut Value, path: &[String], value: Option<Value>) {
    let (Some(fields), Some((name, rest))) = (object.as_object_mut(), path.split_first()) else {
        return;
    };
    let mut inner = fields.remove(name).unwrap_or_else(|| json!({}));
    let new = if rest.is_empty() {
        value
    } else {
        put(&mut inner, rest, value);
        Some(inner).filter(|inner| *inner != json!({}))
    };
    fields.extend(new.map(|new| (name.clone(), new)));
}

pub(super) fn properties(schema: &Value) -> impl Iterator<Item = (&String, &Value)> {
    schema["properties"].as_object().into_iter().flatten()
}

pub(super) fn is_required(schema: &Value, name: &str) -> bool {
    let mut required = schema["required"].as_array().into_iter().flatten();
    required.any(|known| known == name)
}

/// `input` with an empty value for each required text, list or object that was left blank.
pub(super) fn completed(schema: &Value, mut input: Value) -> Value {
    let Some(fields) = input.as_object_mut() else {
        return input;
    };
    for (name, field) in properties(schema) {
        let blank = || blank(field).filter(|_| is_required(schema, name));
        if let Some(value) = fields.remove(name).or_else(blank) {
            fields.insert(name.clone(), completed(field, value));
        }
    }
    input
}

fn blank(schema: &Value) -> Option<Value> {
    match schema["type"].as_str()? {
        "string" if schema.get("enum").is_none() => Some(json!("")),
        "array" => Some(json!([])),
        "object" => Some(json!({})),
        _ => None,
    }
}
