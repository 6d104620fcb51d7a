//! The bounds on an input's size and depth.

use js_sys::JSON;
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::{Input, quote};
use crate::{
    json::{self, Tape, Unreadable},
    platform::text_of,
};

#[derive(Clone, Copy, Debug)]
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
        if bytes > self.bytes.min(json::LONGEST) {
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

    fn explain(self, cause: Unreadable) -> String {
        match cause {
            Unreadable::TooDeep => format!(
                "The input is nested deeper than the limit of {} levels.",
                self.depth
            ),
            Unreadable::Invalid(cause) => format!("The input is not valid JSON: {cause}."),
        }
    }

    /// Reads text of any size, such as a repair's.
    pub(super) fn tape(self, text: String) -> Result<Tape, String> {
        Tape::read(text, self.depth).map_err(|cause| self.explain(cause))
    }

    /// Reads what a serializer wrote, which repeats no key.
    fn read_serialized(self, text: String) -> Result<Input, String> {
        self.check_size(text.len())?;
        self.tape(text).map(Input::new)
    }

    /// Reads JSON text that is within the limits.
    #[cfg_attr(not(feature = "server"), allow(dead_code))]
    pub(crate) fn read(self, text: &str) -> Result<Input, String> {
        self.check_size(text.len())?;
        let tape = self.tape(text.into())?;
        match tape.repeated_key() {
            Some(key) => Err(format!(
                "The input has the key {} twice in one object.",
                quote(&key.into())
            )),
            None => Ok(Input::new(tape)),
        }
    }

    /// Reads what a host passed. That may be anything, such as a `Date`, and means its JSON.
    pub(crate) fn read_js(self, input: &JsValue) -> Result<Input, String> {
        let not_json = |thrown| format!("The input is not JSON: {}.", text_of(&thrown));
        let text = JSON::stringify(input).map_err(not_json)?;
        if !text.is_string() {
            return Ok(Input::default());
        }
        // Wasm memory never shrinks, so a huge input is refused before it is copied in.
        self.check_size(text.length() as usize)?;
        self.read_serialized(text.into())
    }

    /// Takes a value that is within the limits.
    pub(crate) fn take(self, mut value: Value) -> Result<Input, String> {
        if !json::normalize(&mut value, self.depth) {
            return Err(self.explain(Unreadable::TooDeep));
        }
        self.read_serialized(json::text(&value))
    }
}
