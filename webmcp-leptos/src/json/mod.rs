//! Reading and writing JSON. The reader is our own: serde_json's adds 15 kB to a page, and builds
//! a tree many times the size of its text.

mod number;
mod read;
mod tape;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod write;

use serde::de::IgnoredAny;
use serde_json::{Map, Number, Value};

pub(crate) use self::{
    number::{MAX_SAFE, integer, number},
    read::{LONGEST, Unreadable},
    tape::{Items, Members, Node, Tape, View},
};
use crate::platform::IN_BROWSER;

/// The deepest JSON that serde_json reads.
pub(crate) const DEEPEST: usize = 127;

pub(crate) fn parse(text: &str) -> Result<Value, Unreadable> {
    let tape = read::read(text.into(), DEEPEST, Number::from_f64)?;
    Ok(tape.root().to_value())
}

/// Whether a client would parse `text`, however deep it is and whatever its numbers are.
pub(crate) fn is_json(text: &str) -> bool {
    // Most text is told by its first letter, which spares JavaScript an exception.
    let may_be = text
        .trim_ascii_start()
        .bytes()
        .next()
        .is_some_and(|first| b"{[\"-0123456789tfn".contains(&first));
    may_be
        && if IN_BROWSER {
            js_sys::JSON::parse(text).is_ok()
        } else {
            serde_json::from_str::<IgnoredAny>(text).is_ok()
        }
}

/// The text of a JSON string, or `None` for other JSON. Our reader stays out of a first load.
pub(crate) fn unquote(json: &str) -> Option<String> {
    match json.starts_with('"') {
        true if IN_BROWSER => js_sys::JSON::parse(json).ok()?.as_string(),
        true => serde_json::from_str(json).ok(),
        false => None,
    }
}

/// Compact JSON. `Value`'s own `Display` is slower, and links a pretty printer too.
pub(crate) fn text(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// A string as it is, and any other value as JSON.
pub(crate) fn plain_text(value: &Value) -> String {
    value.as_str().map_or_else(|| text(value), Into::into)
}

/// A list's items, or else the value alone.
pub(crate) fn each(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

/// An object of these members. `collect` would link a sort of several kB.
pub(crate) fn object<K: Into<String>>(members: impl IntoIterator<Item = (K, Value)>) -> Value {
    let mut object = Map::new();
    for (key, value) in members {
        object.insert(key.into(), value);
    }
    Value::Object(object)
}

/// Makes each float what [`number()`] would. Returns false if `value` nests deeper than `depth`.
pub(crate) fn normalize(value: &mut Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth > 0 && items.iter_mut().all(|item| normalize(item, depth - 1)),
        Value::Object(fields) => {
            depth > 0 && fields.values_mut().all(|field| normalize(field, depth - 1))
        }
        Value::Number(n) if n.is_f64() => {
            *value = n.as_f64().and_then(number).into();
            true
        }
        _ => true,
    }
}
