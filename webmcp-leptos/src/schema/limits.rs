//! The bounds on an input's size and depth.

use js_sys::JSON;
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::Input;
use crate::{
    json::{self, Unreadable},
    platform::text_of,
};

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) bytes: usize,
    pub(crate) depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: 1 << 20,
            depth: 64,
        }
    }
}

impl Limits {
    pub(crate) fn check_size(self, bytes: usize) -> Result<(), String> {
        if bytes > self.bytes {
            Err(self.too_large())
        } else {
            Ok(())
        }
    }

    pub(crate) fn too_large(self) -> String {
        format!(
            "The input is larger than the limit of {} bytes.",
            self.bytes
        )
    }

    pub(super) fn check_depth(self, value: &mut Value) -> Result<(), String> {
        if json::normalize(value, self.depth) {
            Ok(())
        } else {
            Err(self.explain(Unreadable::TooDeep))
        }
    }

    fn explain(self, cause: Unreadable) -> String {
        match cause {
            Unreadable::TooDeep => format!(
                "The input is nested deeper than the limit of {} levels.",
                self.depth
            ),
            Unreadable::Invalid(cause) => format!("The input is not valid JSON: {cause}."),
        }
    }

    /// Reads JSON text that is within the limits.
    pub(crate) fn read(self, text: &str) -> Result<Input, String> {
        self.check_size(text.len())?;
        let mut value = json::parse(text).map_err(|cause| self.explain(cause))?;
        self.check_depth(&mut value)?;
        Ok(Input::new(value))
    }

    /// Reads what a host passed. It is `plain` if it is known to be what `JSON.parse` could make.
    pub(crate) fn read_js(self, input: &JsValue, plain: bool) -> Result<Input, String> {
        let not_json = |thrown| format!("The input is not JSON: {}.", text_of(&thrown));
        let text = JSON::stringify(input).map_err(not_json)?;
        if !text.is_string() {
            return Ok(Input::default());
        }
        // Wasm memory never shrinks, so a huge input is refused before it is copied in.
        let units = text.length() as usize;
        self.check_size(units)?;
        // A UTF-16 unit is at most three bytes.
        if plain
            && self.check_size(units.saturating_mul(3)).is_ok()
            && let Ok(input) = json::from_js(input, self.depth)
        {
            return Ok(Input::new(input));
        }
        // A script may pass anything, such as a `Date` or `undefined`, and its JSON is what it means.
        self.read(&String::from(text))
    }

    /// Takes a value that is within the limits.
    pub(crate) fn take(self, mut value: Value) -> Result<Input, String> {
        self.check_depth(&mut value)?;
        self.check_size(json::text(&value).len())?;
        Ok(Input::new(value))
    }
}
