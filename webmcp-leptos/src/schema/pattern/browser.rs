//! JavaScript's engine, whose tables cost no bytes.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = RegExp)]
    pub type Regex;

    #[wasm_bindgen(constructor, catch, js_class = RegExp)]
    fn new(source: &str, flags: &str) -> Result<Regex, JsValue>;

    #[wasm_bindgen(method, catch, js_class = RegExp)]
    fn test(this: &Regex, text: &str) -> Result<bool, JsValue>;
}

pub(super) fn compile(source: &str) -> Option<Regex> {
    Regex::new(source, "u").ok()
}

pub(super) fn compile_html(source: &str) -> Option<Regex> {
    Regex::new(source, "v").ok()
}

pub(super) fn is_match(regex: &Regex, text: &str) -> bool {
    regex.test(text).unwrap_or(false)
}
