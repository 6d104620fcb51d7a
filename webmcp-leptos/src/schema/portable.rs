//! Rewrites what schemars generates into the subset that every model's client accepts.
//!
//! The result carries what is enforced but not advertised: [`marks`], and the range of a 32-bit
//! number.

use serde_json::{Map, Value};

use super::{advised, marks, walk::subschemas};
use crate::json;

type Keywords = Map<String, Value>;

pub(super) fn rewrite(mut root: Value) -> Result<Value, String> {
    rewrite_node(&mut root)?;
    if root.get("anyOf").is_some() || root.get("enum").is_some() {
        return Err(advised(
            "its input is an enum, or flattens one, and clients need an object at the root",
            "put the enum in a field of a struct",
        ));
    }
    match root.get("type") {
        Some(kind) if kind != "object" => Err(advised(
            "its input is not an object",
            "use a struct with named fields, or take no argument",
        )),
        _ => {
            root["type"] = "object".into();
            Ok(root)
        }
    }
}

/// A rewritten schema without what only we need.
pub(super) fn without_marks(mut schema: Value) -> Value {
    remove_marks(&mut schema);
    schema
}

fn remove_marks(schema: &mut Value) {
    let Value::Object(node) = schema else {
        return;
    };
    node.remove(marks::NULLABLE);
    node.remove(marks::SKIPS_UNKNOWN);
    for (keyword, limit) in implied_range(node) {
        if node.get(keyword) == Some(&limit) {
            node.remove(keyword);
        }
    }
    if node
        .get("type")
        .is_some_and(|kind| kind == "integer" || kind == "number")
    {
        node.remove("format");
    }
    subschemas(node).into_iter().for_each(remove_marks);
}

/// Bounds that would be noise to a model. Enforcing them names the field where serde cannot.
fn implied_range(node: &Keywords) -> Vec<(&'static str, Value)> {
    match node.get("format").and_then(Value::as_str) {
        Some("int32") => vec![("minimum", i32::MIN.into()), ("maximum", i32::MAX.into())],
        Some("uint32") => vec![("maximum", u32::MAX.into())],
        // serde would read anything larger as infinity.
        Some("float") => vec![
            ("minimum", f64::from(f32::MIN).into()),
            ("maximum", f64::from(f32::MAX).into()),
        ],
        _ => Vec::new(),
    }
}

/// Removes the sentence that `#[server]` puts before the docs of its function.
fn remove_server_fn_preamble(node: &mut Keywords) {
    let Some(Value::String(description)) = node.get_mut("description") else {
        return;
    };
    if description.starts_with("Serialized arguments for the [`") {
        let docs = description.split_once('.').map_or("", |(_, docs)| docs);
        *description = docs.trim_ascii_start().into();
    }
    if description.is_empty() {
        node.remove("description");
    }
}

/// serde would skip a misspelt key, and the call would do something else than was asked.
fn refuse_unknown_keys(node: &mut Keywords) {
    if !node.contains_key("additionalProperties") {
        node.insert("additionalProperties".into(), false.into());
        node.insert(marks::SKIPS_UNKNOWN.into(), true.into());
    }
    if node["additionalProperties"] == false && !node.contains_key("patternProperties") {
        node.entry("properties").or_insert(Keywords::new().into());
    }
}

fn rewrite_node(schema: &mut Value) -> Result<(), String> {
    if *schema == true {
        *schema = Keywords::new().into();
    }
    let Value::Object(node) = schema else {
        return Ok(());
    };
    if node.contains_key("$ref") {
        return Err(advised(
            "its input type is recursive, and clients reject references",
            "use a flat list with ids, or a `serde_json::Value` field",
        ));
    }
    // Map keys are checked by their Rust type, and the rest only clutter.
    for keyword in ["propertyNames", "$schema", "title"] {
        node.remove(keyword);
    }
    if node.get("default").is_some_and(Value::is_null) {
        node.remove("default");
    }
    if let Some(tag) = node.remove("const") {
        node.insert("enum".into(), vec![tag].into());
    }
    if let Some(rest) = node.remove("unevaluatedProperties") {
        node.insert("additionalProperties".into(), rest);
    }
    remove_server_fn_preamble(node);
    mark_nullable(node);
    if let Some(variants) = take_variants(node) {
        return rewrite_variants(node, variants);
    }
    for (keyword, limit) in implied_range(node) {
        node.entry(keyword).or_insert(limit);
    }
    if node.get("type").is_some_and(|kind| kind == "object") {
        refuse_unknown_keys(node);
    }
    subschemas(node).into_iter().try_for_each(rewrite_node)
}

fn mark_nullable(node: &mut Keywords) {
    let Some(Value::Array(kinds)) = node.get_mut("type") else {
        return;
    };
    let count = kinds.len();
    kinds.retain(|kind| kind != "null");
    let nullable = kinds.len() < count;
    if let [kind] = &kinds[..] {
        let kind = kind.clone();
        node.insert("type".into(), kind);
    }
    if nullable {
        node.insert(marks::NULLABLE.into(), true.into());
        if let Some(Value::Array(values)) = node.get_mut("enum") {
            values.retain(|value| !value.is_null());
        }
    }
}

/// Removes one group of alternatives. `allOf` holds the others when several enums are flattened.
fn take_variants(node: &mut Keywords) -> Option<Vec<Value>> {
    if let Some(Value::Array(variants)) = node.remove("oneOf").or_else(|| node.remove("anyOf")) {
        return Some(variants);
    }
    let parts = node.get_mut("allOf")?.as_array_mut()?;
    let part = parts.pop();
    if parts.is_empty() {
        node.remove("allOf");
    }
    Some(vec![part?])
}

fn rewrite_variants(node: &mut Keywords, variants: Vec<Value>) -> Result<(), String> {
    // Fields beside a flattened enum move into each variant, so that each can refuse unknown keys.
    let mut common = std::mem::take(node);
    for keyword in [
        "description",
        "default",
        "examples",
        "deprecated",
        marks::NULLABLE,
    ] {
        if let Some(value) = common.remove(keyword) {
            node.insert(keyword.into(), value);
        }
    }
    let mut branches = Vec::new();
    for variant in variants {
        let mut branch = common.clone();
        if let Value::Object(variant) = variant {
            merge(&mut branch, variant);
        }
        let mut branch = Value::from(branch);
        rewrite_node(&mut branch)?;
        let is_null = branch["type"] == "null";
        if is_null || branch[marks::NULLABLE] == true {
            node.insert(marks::NULLABLE.into(), true.into());
        }
        match branch.get_mut("anyOf") {
            Some(Value::Array(inner)) => branches.append(inner),
            _ if is_null => {}
            _ => branches.push(branch),
        }
    }
    join_unit_variants(&mut branches);
    match branches.as_mut_slice() {
        [] => _ = node.insert("type".into(), "null".into()),
        [Value::Object(only)] => merge(node, std::mem::take(only)),
        _ => _ = node.insert("anyOf".into(), branches.into()),
    }
    Ok(())
}

/// Makes one plain `enum` of the variants without data, with their docs as its description.
fn join_unit_variants(branches: &mut Vec<Value>) {
    let is_unit = |branch: &Value| branch["type"] == "string" && branch["enum"].is_array();
    if branches.iter().filter(|branch| is_unit(branch)).count() < 2 {
        return;
    }
    let (mut names, mut docs) = (Vec::new(), String::new());
    for branch in branches.iter().filter(|branch| is_unit(branch)) {
        let own = branch["enum"].as_array().map_or(&[][..], Vec::as_slice);
        if let Some(doc) = branch["description"].as_str() {
            docs += if docs.is_empty() { "" } else { "\n" };
            docs += &match own {
                [Value::String(name)] => format!("{name}: {doc}"),
                _ => doc.into(),
            };
        }
        names.extend_from_slice(own);
    }
    // The order is the one in which serde tries them, so no variant may move ahead of another.
    let following = branches
        .iter()
        .rev()
        .take_while(|branch| !is_unit(branch))
        .count();
    branches.retain(|branch| !is_unit(branch));
    let mut joined = Keywords::new();
    joined.insert("type".into(), "string".into());
    joined.insert("enum".into(), names.into());
    if !docs.is_empty() {
        joined.insert("description".into(), docs.into());
    }
    branches.insert(branches.len() - following, joined.into());
}

/// Makes `node` also say what `other` says.
fn merge(node: &mut Keywords, other: Keywords) {
    for (keyword, value) in other {
        match (keyword.as_str(), node.get_mut(&keyword), value) {
            ("properties", Some(Value::Object(own)), Value::Object(more)) => {
                for (name, schema) in more {
                    own.insert(name, schema);
                }
            }
            ("required" | "allOf", Some(Value::Array(own)), Value::Array(mut more)) => {
                own.append(&mut more)
            }
            ("description", Some(Value::String(own)), Value::String(more)) => {
                *own = format!("{own}\n{more}")
            }
            ("oneOf" | "anyOf", Some(_), more) => {
                let mut parts = Keywords::new();
                parts.insert("allOf".into(), vec![json::object([(keyword, more)])].into());
                merge(node, parts);
            }
            (_, Some(_), _) => {}
            (_, None, value) => _ = node.insert(keyword, value),
        }
    }
}
