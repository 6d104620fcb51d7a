//! Why serde refused an input.

use std::fmt;

use serde::de::{self, Expected, Unexpected};

use super::trace::Trace;
use crate::{
    json::{Node, View},
    schema::faults::{Faults, Path},
};

#[derive(Debug)]
pub(super) struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    /// The place on the tape of the value that it is about.
    place: Option<usize>,
}

impl Error {
    pub(super) fn new(message: String) -> Self {
        Trace::note_error();
        Self(Box::new(Details {
            message,
            place: None,
        }))
    }

    /// Blames `node`, unless a part of it has been blamed.
    pub(super) fn at(mut self, node: Node) -> Self {
        self.0.place.get_or_insert(node.place());
        self
    }

    pub(super) fn expected(expected: &dyn Expected) -> Self {
        Self::new(format!("must be {expected}"))
    }

    pub(super) fn explain(self, root: Node) -> String {
        let path = path_to(self.0.place.unwrap_or(0), root, &Path::Root);
        let mut faults = Faults::default();
        _ = faults.add(&path, &self.0.message);
        faults.finish()
    }
}

/// The path of the value or key at `place`, which is in `node`.
fn path_to(place: usize, node: Node, path: &Path) -> String {
    match node.view() {
        View::Array(items) if place > node.place() => {
            if let Some((index, item)) = items.enumerate().find(|(_, item)| place < item.end()) {
                return path_to(place, item, &Path::Item(path, index));
            }
        }
        View::Object(mut members) if place > node.place() => {
            if let Some((key, value)) = members.find(|(_, value)| place < value.end()) {
                return path_to(place, value, &Path::Field(path, key.as_key()));
            }
        }
        _ => {}
    }
    path.to_string()
}

// serde's own wording quotes the value, however large, and links Rust's float formatting.
impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Trace::note_refusal();
        Self::new(message.to_string())
    }

    fn invalid_type(_: Unexpected, expected: &dyn Expected) -> Self {
        Self::expected(expected)
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Self {
        Trace::note_refusal();
        Self::expected(expected)
    }

    fn missing_field(field: &'static str) -> Self {
        let error = Self::new(format!("must have the field {field}"));
        Trace::note_missed(field);
        error
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.message)
    }
}

impl std::error::Error for Error {}
