//! The bounds on an input's size, depth and number of values.

use js_sys::JSON;
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::{Input, quote};
use crate::{
    json::{self, Node, Tape, Unreadable, View},
    platform::text_of,
};

const DEFAULT_BYTES: usize = 1 << 20;

/// A `Value` takes up to 90 bytes for each value or key, however short its text is. So the size
/// limit alone would let a tree of the input grow to 150 times that limit.
const BYTES_PER_VALUE: usize = 8;

/// These start with room for several items or members.
const VALUES_PER_ARRAY: usize = 2;
const VALUES_PER_OBJECT: usize = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub(crate) bytes: usize,
    pub(crate) depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: DEFAULT_BYTES,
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
        let tape = Tape::read(text, self.depth).map_err(|cause| self.explain(cause))?;
        self.check_values(tape.root())?;
        Ok(tape)
    }

    fn check_values(self, input: Node) -> Result<(), String> {
        let most = self.bytes.max(DEFAULT_BYTES) / BYTES_PER_VALUE;
        let weight = |node: Node| match node.view() {
            View::Array(_) => VALUES_PER_ARRAY,
            View::Object(_) => VALUES_PER_OBJECT,
            _ => 1,
        };
        // Most inputs would pass even if they were all objects, and are spared the counting.
        let is_small = input.end() <= most / VALUES_PER_OBJECT;
        if is_small || input.descendants().map(weight).sum::<usize>() <= most {
            return Ok(());
        }
        Err(format!(
            "The input has more than the limit of {most} values. A key counts as one, an array \
             as {VALUES_PER_ARRAY} and an object as {VALUES_PER_OBJECT}."
        ))
    }

    /// Reads what a serializer wrote, which repeats no key.
    fn read_serialized(self, text: String) -> Result<Input, String> {
        self.check_size(text.len())?;
        self.tape(text).map(Input::new)
    }

    /// Reads JSON text that is within the limits.
    #[allow(dead_code, reason = "only a server gets its input as text")]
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
