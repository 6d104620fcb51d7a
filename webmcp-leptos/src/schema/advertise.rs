//! Words a schema so that model APIs take it and it stays short. What is enforced does not change.

use serde_json::{Map, Value};

use super::{marks, number, options::is_long, walk::subschemas};
use crate::json::{self, plain_text};

type Keywords = Map<String, Value>;

/// How the line that stands for a long list of choices starts.
pub(crate) const MANY_CHOICES: &str = "Too many choices to list";

/// What agents are told of `schema`.
pub(crate) fn advertise(mut schema: Value) -> Value {
    mend(&mut schema);
    schema
}

fn mend(schema: &mut Value) {
    let Value::Object(node) = schema else {
        return;
    };
    subschemas(node).into_iter().for_each(mend);
    word_choices(node);
    if takes_arrays(node) {
        add_items(node);
    }
    if let Some(Value::Object(fields)) = node.get_mut("properties") {
        fields.values_mut().for_each(name_kinds);
    }
}

pub(super) fn takes_arrays(node: &Keywords) -> bool {
    match node.get("type") {
        Some(Value::Array(kinds)) => kinds.iter().any(|kind| kind == "array"),
        kind => kind.is_some_and(|kind| kind == "array"),
    }
}

pub(super) fn add_line(node: &mut Keywords, line: &str) {
    match node.get_mut("description") {
        Some(Value::String(description)) => {
            description.push('\n');
            description.push_str(line);
        }
        _ => _ = node.insert("description".into(), line.into()),
    }
}

/// Gives an array `items`. For a tuple they sum up its parts, for clients that know no `prefixItems`.
fn add_items(node: &mut Keywords) {
    let items = node.get("items").unwrap_or(&Value::Null);
    if items.is_object() {
        return;
    }
    let prefix = node.get("prefixItems").and_then(Value::as_array);
    let prefix = prefix.map_or(&[][..], Vec::as_slice);
    let length = prefix.len() as u64;
    let max = node.get("maxItems").and_then(Value::as_u64);
    let ends_with_prefix = items == false || max.is_some_and(|max| max <= length);
    let mut kinds: Vec<Value> = Vec::new();
    if ends_with_prefix {
        for part in prefix {
            if part.is_object() && !kinds.contains(part) {
                kinds.push(part.clone());
            }
        }
        node.insert("maxItems".into(), length.min(max.unwrap_or(length)).into());
    }
    let items = match &kinds[..] {
        [] => Keywords::new().into(),
        [only] => only.clone(),
        _ => json::object([("anyOf", kinds.into())]),
    };
    node.insert("items".into(), items);
}

/// For a field that names no type, models send an object as a string of JSON.
fn name_kinds(field: &mut Value) {
    if *field == true {
        *field = Keywords::new().into();
    }
    let Value::Object(node) = field else {
        return;
    };
    let is_annotation = |keyword: &String| {
        ["description", "title", "default", "examples"].contains(&keyword.as_str())
    };
    if node.keys().all(is_annotation) {
        let kinds = ["object", "array", "string", "number", "boolean"];
        let schemas = kinds
            .iter()
            .map(|&kind| advertise(json::object([("type", kind.into())])));
        node.insert("anyOf".into(), schemas.collect());
    }
}

fn word_choices(node: &mut Keywords) {
    let labels = node.remove(marks::LABELS).unwrap_or_default();
    let Some(Value::Array(values)) = node.get("enum") else {
        return;
    };
    let mut values = values.clone();
    if is_long(&values, &labels) {
        return count_choices(node, &values, &labels);
    }
    for (index, value) in values.iter().enumerate() {
        let name = plain_text(value);
        let label = labels[index].as_str().unwrap_or_default();
        if name.is_empty() {
            let meaning = if label.is_empty() { "none" } else { label };
            add_line(node, &format!("\"\": {meaning}"));
        } else if !label.is_empty() && !label.eq_ignore_ascii_case(&name) {
            add_line(node, &format!("{name}: {label}"));
        }
    }
    // JavaScript would round them, and their digits are accepted as a string.
    let is_unsafe = |value: &Value| value.as_number().is_some_and(number::is_unsafe);
    if node.get("type").is_some_and(|kind| kind == "integer") && values.iter().any(is_unsafe) {
        values = values
            .iter()
            .map(|value| plain_text(value).into())
            .collect();
        node.insert("type".into(), "string".into());
    }
    let had_values = !values.is_empty();
    values.retain(|value| value != "");
    if had_values && values.is_empty() {
        node.remove("enum");
        node.insert("type".into(), "string".into());
        node.insert("maxLength".into(), 0.into());
    } else {
        node.insert("enum".into(), values.into());
    }
}

fn count_choices(node: &mut Keywords, values: &[Value], labels: &Value) {
    node.remove("enum");
    if values.iter().all(Value::is_string) {
        node.entry("type").or_insert("string".into());
    }
    let index = values.iter().position(|value| value != "").unwrap_or(0);
    let example = super::quote(values.get(index).unwrap_or(&Value::Null));
    let count = values.len();
    let mut line = format!("{MANY_CHOICES} ({count}), such as {example}");
    if labels[index].is_string() {
        line += &format!(" or its label {}", super::quote(&labels[index]));
        // A label is text, and a client that checks types must let it through.
        if node.get("type").is_some_and(|kind| kind == "integer") {
            node.remove("type");
            let kinds = ["integer", "string"].map(|kind| json::object([("type", kind.into())]));
            node.insert("anyOf".into(), Vec::from(kinds).into());
        }
    }
    add_line(
        node,
        &(line + ". A wrong one is answered with the nearest."),
    );
}
