//! Writes the tuples of draft 7, which zod 3 emits, as model APIs want them.

use serde_json::{Map, Value};

use super::walk::subschemas;
use crate::json;

pub(super) fn updated(mut schema: Value) -> Value {
    update(&mut schema);
    schema
}

fn update(schema: &mut Value) {
    let Value::Object(node) = schema else {
        return;
    };
    if let Some(Value::String(pointer)) = node.get_mut("$ref") {
        *pointer = updated_pointer(pointer);
    }
    update_tuple(node);
    subschemas(node).into_iter().for_each(update);
}

fn update_tuple(node: &mut Map<String, Value>) {
    let Some(Value::Array(prefix)) = node.get_mut("items") else {
        return;
    };
    let prefix = std::mem::take(prefix);
    if !prefix.is_empty() {
        node.insert("prefixItems".into(), prefix.into());
    }
    let rest = node.remove("additionalItems").unwrap_or(true.into());
    node.insert("items".into(), rest);
}

fn updated_pointer(pointer: &str) -> String {
    let mut steps = pointer.split('/').peekable();
    let mut updated = String::from(steps.next().unwrap_or_default());
    while let Some(step) = steps.next() {
        let has_index = steps.peek().and_then(|next| json::integer(next)).is_some();
        updated.push('/');
        updated += match step {
            "items" if has_index => "prefixItems",
            "additionalItems" => "items",
            _ => step,
        };
    }
    updated
}
