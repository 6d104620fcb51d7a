//! JavaScript values that may be anything.

use js_sys::Reflect;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_name = String)]
    fn to_text(value: &JsValue) -> Result<String, JsValue>;
}

/// A member of something that may be absent, or may throw when read.
pub(crate) fn member(target: &JsValue, name: &str) -> JsValue {
    Reflect::get(target, &name.into()).unwrap_or_default()
}

/// Any value as text, such as what a thrown one says.
pub(crate) fn text_of(value: &JsValue) -> String {
    to_text(value).unwrap_or_default()
}
