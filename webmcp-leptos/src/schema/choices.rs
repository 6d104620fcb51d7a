//! A field's `enum`, set from live data.

use serde_json::{Map, Value};

use super::Schema;

impl Schema {
    /// This schema with the string field at `path` (`size`, `address.country`), or that list's
    /// items, limited to `choices`.
    pub(crate) fn with_choices(&self, path: &str, choices: &[String]) -> Result<Self, String> {
        let mut source = self.source.clone();
        let (field, required) = find(&mut source, path)
            .ok_or_else(|| format!("it has choices for \"{path}\", which is not a field of its input"))?;
        let is_list = field["type"] == "array";
        let needs_one = required && (!is_list || field["minItems"].as_u64() > Some(0));
        let target = if is_list { &mut field["items"] } else { field };
        let target = target
            .as_object_mut()
            .filter(|target| target.get("type").is_none_or(|kind| kind == "string"))
            .ok_or_else(|| format!("it has choices for \"{path}\", which is not a string or a list of strings"))?;
        let mut seen = Map::new();
        let distinct = choices.iter().filter(|choice| seen.insert((*choice).clone(), Value::Null).is_none());
        target.insert("enum".into(), distinct.map(|choice| Value::from(choice.as_str())).collect());

        let mut schema = Self::compile(source, self.origin)?;
        schema.starved = self.starved || (needs_one && choices.is_empty());
        hide_empty_choices(&mut schema.advertised);
        Ok(schema)
    }
}

/// The schema of the field at `path`, and whether every input must have that field.
fn find<'a>(schema: &'a mut Value, path: &str) -> Option<(&'a mut Value, bool)> {
    if schema["type"] == "array" {
        return find(schema.get_mut("items")?, path).map(|(field, _)| (field, false));
    }
    let (name, rest) = match path.split_once('.') {
        Some((name, rest)) if schema["properties"].get(path).is_none() => (name, Some(rest)),
        _ => (path, None),
    };
    let required = schema["required"].as_array().is_some_and(|names| names.iter().any(|known| known == name));
    let field = schema.get_mut("properties")?.get_mut(name).filter(|field| field.is_object())?;
    match rest {
        Some(rest) => find(field, rest).map(|(field, inner)| (field, required && inner)),
        None => Some((field, required)),
    }
}

/// Clients reject `"enum": []`, so such a field is not offered and such a list must be empty.
fn hide_empty_choices(schema: &mut Value) {
    let is_empty = |schema: &Value| schema["enum"].as_array().is_some_and(Vec::is_empty);
    if let Some(Value::Object(properties)) = schema.get_mut("properties") {
        properties.retain(|_, field| !is_empty(field));
        properties.values_mut().for_each(hide_empty_choices);
    }
    let Some(items) = schema.get_mut("items") else { return };
    hide_empty_choices(items);
    if is_empty(items) {
        items.as_object_mut().and_then(|items| items.remove("enum"));
        schema["maxItems"] = 0.into();
    }
}
