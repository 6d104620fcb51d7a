//! What `JSON.parse` makes, as a value.

use js_sys::{Array, JSON};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use super::{DEEPEST, Unreadable, number};

// Plain data cannot throw, and `js_sys`'s own bindings would pay for catching at each step.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = Object)]
    fn keys(object: &JsValue) -> Array;

    #[wasm_bindgen(js_namespace = Reflect, js_name = get)]
    fn member(object: &JsValue, key: &JsValue) -> JsValue;

    #[wasm_bindgen(js_namespace = Number, js_name = isFinite)]
    fn is_number(value: &JsValue) -> bool;
}

pub(super) fn parse(text: &str) -> Result<Value, Unreadable> {
    let thrown = |error| {
        Unreadable::Invalid(
            member(&error, &"message".into())
                .as_string()
                .unwrap_or_default(),
        )
    };
    from_js(&JSON::parse(text).map_err(thrown)?, DEEPEST)
}

/// Copies plain JSON data that nests no deeper than `depth`.
pub(crate) fn from_js(data: &JsValue, depth: usize) -> Result<Value, Unreadable> {
    copy(data, depth, &mut Vec::new())
}

/// `known` has the keys of the list's previous item. Comparing a string costs far less than fetching it.
fn copy(
    data: &JsValue,
    depth: usize,
    known: &mut Vec<(JsValue, String)>,
) -> Result<Value, Unreadable> {
    if is_number(data) {
        return Ok(number(data.unchecked_into_f64()).into());
    }
    if data.is_string() {
        return text(data).map(Value::String);
    }
    if !data.is_object() {
        let literal = if data.is_null() {
            Some(Value::Null)
        } else {
            data.as_bool().map(Value::Bool)
        };
        return literal.ok_or_else(|| Unreadable::Invalid("a number is out of range".into()));
    }
    let depth = depth.checked_sub(1).ok_or(Unreadable::TooDeep)?;
    if Array::is_array(data) {
        let (array, mut items, mut known) = (data.unchecked_ref::<Array>(), Vec::new(), Vec::new());
        for index in 0..array.length() {
            items.push(copy(&array.get(index), depth, &mut known)?);
        }
        return Ok(Value::Array(items));
    }
    let (keys, mut fields) = (keys(data), Map::new());
    for index in 0..keys.length() {
        let at = index as usize;
        if known
            .get(at)
            .is_none_or(|(key, _)| keys.index_of(key, index as i32) != index as i32)
        {
            let key = keys.get(index);
            let name = text(&key)?;
            known.truncate(at);
            known.push((key, name));
        }
        if let Some((key, name)) = known.get(at) {
            fields.insert(
                name.clone(),
                copy(&member(data, key), depth, &mut Vec::new())?,
            );
        }
    }
    Ok(Value::Object(fields))
}

/// Half a surrogate pair would silently become U+FFFD.
fn text(string: &JsValue) -> Result<String, Unreadable> {
    let text = string
        .as_string()
        .filter(|text| text.is_ascii() || JsValue::from_str(text) == *string);
    text.ok_or_else(|| Unreadable::Invalid("a string has a lone surrogate".into()))
}
