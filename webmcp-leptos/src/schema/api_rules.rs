//! What model APIs refuse. Over one such tool they refuse the whole request, with all its tools.
//!
//! [`advertise`](super::advertise()) mends what it can without changing what a schema means. The
//! rest only the tool's author can mend.

use serde_json::Value;

use super::walk::subschemas;

/// Something that at least one model API refuses.
#[derive(Debug, PartialEq)]
pub(crate) struct Violation {
    /// The top-level field that it is in, as `.name`, or nothing for the tool as a whole.
    pub(crate) path: String,
    pub(crate) problem: &'static str,
    pub(crate) fix: &'static str,
}

/// Whether every model API takes `key` as the name of a top-level field.
pub(crate) fn is_safe_key(key: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte);
    (1..=64).contains(&key.len()) && key.bytes().all(is_allowed)
}

pub(crate) fn name_violation(name: &str) -> Option<Violation> {
    let (problem, fix) = if name.contains('.') {
        (
            "OpenAI and Anthropic refuse a name with a dot.",
            "Use an underscore.",
        )
    } else if name.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        (
            "Gemini refuses a name that starts with a digit or a hyphen.",
            "Start it with a letter.",
        )
    } else {
        return None;
    };
    Some(Violation {
        path: String::new(),
        problem,
        fix,
    })
}

/// What is wrong with an advertised input schema.
pub(crate) fn violations(schema: &Value) -> Vec<Violation> {
    let mut found = Vec::new();
    let mut root = schema.clone();
    let fields = root
        .as_object_mut()
        .and_then(|root| root.remove("properties"));
    if ["anyOf", "oneOf", "allOf"]
        .iter()
        .any(|keyword| root.get(keyword).is_some())
    {
        found.push(Violation {
            path: String::new(),
            problem: "Anthropic and OpenAI refuse anyOf, oneOf and allOf at the root of a schema.",
            fix: "Move the alternatives into a field.",
        });
    }
    inspect(&mut root, "", &mut found);
    let Some(Value::Object(fields)) = fields else {
        return found;
    };
    for (key, mut field) in fields {
        let path = format!(".{key}");
        if !is_safe_key(&key) {
            found.push(Violation {
                path: path.clone(),
                problem: "Anthropic refuses a top-level key that is not 1 to 64 of A-Z, a-z, 0-9, _, - and .",
                fix: "Rename the field.",
            });
        }
        inspect(&mut field, &path, &mut found);
    }
    found
}

fn inspect(schema: &mut Value, path: &str, found: &mut Vec<Violation>) {
    let mut add = |problem, fix| {
        let path = path.into();
        found.push(Violation { path, problem, fix });
    };
    let Value::Object(node) = schema else {
        return;
    };
    if super::advertise::takes_arrays(node) && !node.get("items").is_some_and(Value::is_object) {
        add(
            "Gemini and OpenAI refuse an array without items.",
            "Say what its items are.",
        );
    }
    match node.get("enum").and_then(Value::as_array) {
        Some(values) if values.is_empty() => add(
            "Model APIs refuse an enum without values.",
            "Remove the field, or use `.choices(..)`.",
        ),
        Some(values) if values.iter().any(|value| value == "") => add(
            "Gemini refuses an empty string in an enum.",
            "Make the field optional instead.",
        ),
        _ => {}
    }
    for inner in subschemas(node) {
        inspect(inner, path, found);
    }
}
