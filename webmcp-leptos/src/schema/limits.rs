//! The bounds on an input's size and depth.

use serde_json::Value;

use super::number;

#[derive(Clone, Copy)]
pub(crate) struct Limits {
    pub(crate) bytes: usize,
    pub(crate) depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { bytes: 1 << 20, depth: 64 }
    }
}

impl Limits {
    /// The deepest JSON that serde_json reads.
    pub(crate) const DEEPEST: usize = 127;

    pub(crate) fn check_size(self, bytes: usize) -> Result<(), String> {
        if bytes > self.bytes { Err(self.too_large()) } else { Ok(()) }
    }

    pub(crate) fn too_large(self) -> String {
        format!("The input is larger than the limit of {} bytes.", self.bytes)
    }

    pub(super) fn check_depth(self, value: &mut Value) -> Result<(), String> {
        if normalize(value, self.depth) { Ok(()) } else { Err(self.too_deep()) }
    }

    fn too_deep(self) -> String {
        format!("The input is nested deeper than the limit of {} levels.", self.depth)
    }

    /// Reads JSON text that is within the limits.
    pub(crate) fn read(self, text: &str) -> Result<Value, String> {
        self.check_size(text.len())?;
        let mut value = serde_json::from_str(text).map_err(|error| match error.to_string() {
            cause if cause.starts_with("recursion limit") => self.too_deep(),
            cause => format!("The input is not valid JSON: {cause}."),
        })?;
        self.check_depth(&mut value)?;
        Ok(value)
    }

    /// Takes a value that is within the limits.
    pub(crate) fn take(self, mut value: Value) -> Result<Value, String> {
        self.check_depth(&mut value)?;
        self.check_size(value.to_string().len())?;
        Ok(value)
    }
}

/// Turns each `1.0` into `1`, as JavaScript does, so that equal numbers compare equal and fit
/// integer fields. Returns false if `value` nests deeper than `depth`.
pub(super) fn normalize(value: &mut Value, depth: usize) -> bool {
    match value {
        Value::Array(items) => depth > 0 && items.iter_mut().all(|item| normalize(item, depth - 1)),
        Value::Object(fields) => depth > 0 && fields.values_mut().all(|field| normalize(field, depth - 1)),
        Value::Number(n) => {
            if let Some(whole) = number::whole_float(n) {
                *value = whole.into();
            }
            true
        }
        _ => true,
    }
}
