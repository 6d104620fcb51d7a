//! The bounds on an input's size and depth.

use serde_json::Value;

use crate::json::{self, Unreadable};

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
    pub(crate) fn check_size(self, bytes: usize) -> Result<(), String> {
        if bytes > self.bytes { Err(self.too_large()) } else { Ok(()) }
    }

    pub(crate) fn too_large(self) -> String {
        format!("The input is larger than the limit of {} bytes.", self.bytes)
    }

    pub(super) fn check_depth(self, value: &mut Value) -> Result<(), String> {
        if json::normalize(value, self.depth) { Ok(()) } else { Err(self.explain(Unreadable::TooDeep)) }
    }

    fn explain(self, cause: Unreadable) -> String {
        match cause {
            Unreadable::TooDeep => format!("The input is nested deeper than the limit of {} levels.", self.depth),
            Unreadable::Invalid(cause) => format!("The input is not valid JSON: {cause}."),
        }
    }

    /// Reads JSON text that is within the limits.
    pub(crate) fn read(self, text: &str) -> Result<Value, String> {
        self.check_size(text.len())?;
        let mut value = json::parse(text).map_err(|cause| self.explain(cause))?;
        self.check_depth(&mut value)?;
        Ok(value)
    }

    /// Takes a value that is within the limits.
    pub(crate) fn take(self, mut value: Value) -> Result<Value, String> {
        self.check_depth(&mut value)?;
        self.check_size(json::text(&value).len())?;
        Ok(value)
    }
}
