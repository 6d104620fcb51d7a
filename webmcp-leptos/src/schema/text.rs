//! Patterns and letter case. In wasm these are JavaScript's, whose tables cost no bytes.

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod engine {
    use wasm_bindgen::prelude::*;

    #[wasm_bindgen]
    extern "C" {
        pub type RegExp;

        #[wasm_bindgen(constructor, catch)]
        fn new(source: &str, flags: &str) -> Result<RegExp, JsValue>;

        #[wasm_bindgen(method, catch)]
        fn test(this: &RegExp, text: &str) -> Result<bool, JsValue>;
    }

    /// `v` is what HTML forms use and `u` what JSON Schema does. Both refuse escapes such as
    /// `\#`, which Rust's `regex::escape` writes.
    pub(super) fn compile(source: &str) -> Option<RegExp> {
        ["v", "u", ""]
            .into_iter()
            .find_map(|flags| RegExp::new(source, flags).ok())
    }

    pub(super) fn is_match(regex: &RegExp, text: &str) -> bool {
        regex.test(text).unwrap_or(false)
    }

    pub fn lower_case(text: &str) -> String {
        js_sys::JsString::from(text).to_lower_case().into()
    }
}

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
mod engine {
    pub(super) use regex_lite::Regex as RegExp;

    pub(super) fn compile(source: &str) -> Option<RegExp> {
        RegExp::new(source).ok()
    }

    pub(super) fn is_match(regex: &RegExp, text: &str) -> bool {
        regex.is_match(text)
    }

    pub fn lower_case(text: &str) -> String {
        text.to_lowercase()
    }
}

pub(crate) use engine::lower_case;

pub(super) struct Pattern {
    pub(super) source: String,
    regex: engine::RegExp,
}

impl Pattern {
    pub(super) fn new(source: &str) -> Option<Self> {
        Some(Self {
            source: source.into(),
            regex: engine::compile(source)?,
        })
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        engine::is_match(&self.regex, text)
    }
}
