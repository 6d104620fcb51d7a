//! Reading and writing JSON. In wasm the parser is JavaScript's: serde_json's adds 15 kB to a page.

mod javascript;

use serde::de::IgnoredAny;
use serde_json::{Map, Number, Value};

pub(crate) use self::javascript::from_js;
use crate::IN_BROWSER;

/// The deepest JSON that serde_json reads.
pub(crate) const DEEPEST: usize = 127;

/// The largest integer that JavaScript tells from its neighbours.
pub(crate) const MAX_SAFE: u64 = (1 << 53) - 1;

/// Why there is no value.
pub(crate) enum Unreadable {
    TooDeep,
    Invalid(String),
}

/// An integer beyond [`MAX_SAFE`] may come out rounded.
pub(crate) fn parse(text: &str) -> Result<Value, Unreadable> {
    if IN_BROWSER {
        return javascript::parse(text);
    }
    serde_json::from_str(text).map_err(|error| match error.to_string() {
        cause if cause.starts_with("recursion limit") => Unreadable::TooDeep,
        cause => Unreadable::Invalid(cause),
    })
}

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

/// Compact JSON. `Value`'s own `Display` is slower, and links a pretty printer too.
pub(crate) fn text(value: &Value) -> String {
    serde_json::to_string(value).unwrap_or_default()
}

/// Far less code than `json!` or `collect` make, which serialize each member or sort them.
pub(crate) fn object<K: Into<String>>(members: impl IntoIterator<Item = (K, Value)>) -> Value {
    let mut object = Map::new();
    for (key, value) in members {
        object.insert(key.into(), value);
    }
    Value::Object(object)
}

/// The digits of a 64-bit integer, exactly.
pub(crate) fn integer(digits: &str) -> Option<Number> {
    let Some(magnitude) = digits.strip_prefix('-') else {
        return digits.parse::<u64>().ok().map(Into::into);
    };
    0i64.checked_sub_unsigned(magnitude.parse().ok()?)
        .map(Into::into)
}

/// A finite number, with `1.0` as `1`, so that equal numbers compare equal and fit integer fields.
pub(crate) fn number(float: f64) -> Option<Number> {
    let whole = float as i64;
    if whole as f64 == float && whole.unsigned_abs() <= MAX_SAFE {
        Some(whole.into())
    } else {
        Number::from_f64(float)
    }
}

/// Makes each float what [`number`] would. Returns false if `value` nests deeper than `depth`.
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
