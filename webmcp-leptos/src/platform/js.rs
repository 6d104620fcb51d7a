//! JavaScript values that may be anything.

use js_sys::{Function, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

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

/// Calls a method of `target`'s class. `None` if there is none, or if it throws.
pub(crate) fn invoke(target: &JsValue, method: &str, argument: &JsValue) -> Option<JsValue> {
    let class = target
        .is_object()
        .then(|| Object::get_prototype_of(target))?;
    let method: Function = member(&class, method).dyn_into().ok()?;
    method.call1(target, argument).ok()
}

pub(crate) async fn awaited(value: &JsValue) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(value)).await
}

/// A promise like `promise` that never rejects, so that the console reports neither as unhandled.
pub(crate) fn ignore_rejection(promise: &JsValue) -> JsValue {
    let ignore = Closure::<dyn Fn()>::new(|| ()).into_js_value();
    invoke(promise, "catch", &ignore).unwrap_or_default()
}
