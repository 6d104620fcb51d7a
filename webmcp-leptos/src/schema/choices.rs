//! A field's `enum`, set from live data.

use serde_json::{Map, Value};

use super::Schema;

impl Schema {
    /// This schema with the string field at `path` (`size`, `address.country`), or that list's
    /// items, limited to `choices`.
    pub(crate) fn with_choices(&self, path: &str, choices: &[String]) -> Result<Self, String> {
        let mut source = self.source.clone();
        let field = find(&mut source, path).ok_or_else(|| {
            format!("it has choices for \"{path}\", which is not a field of its input")
        })?;
        let target = if field["type"] == "array" {
            &mut field["items"]
        } else {
            field
        };
        let target = target
            .as_object_mut()
            .filter(|target| target.get("type").is_none_or(|kind| kind == "string"))
            .ok_or_else(|| {
                format!("it has choices for \"{path}\", which is not a string or a list of strings")
            })?;
        let mut seen = Map::new();
        let distinct = choices
            .iter()
            .filter(|choice| seen.insert((*choice).clone(), Value::Null).is_none());
        target.insert(
            "enum".into(),
            distinct
                .map(|choice| Value::from(choice.as_str()))
                .collect(),
        );

        let mut schema = Self::compile(source, self.origin)?;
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
