//! A call's input.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::Faults;

/// JSON that is within its tool's limits. Clones share it. The default is `null`.
#[derive(Clone, Debug, Default)]
pub struct Input(Arc<Value>);

impl Input {
    pub(super) fn new(value: Value) -> Self {
        Self(Arc::new(value))
    }

    /// Some clients send nothing for a tool that needs nothing.
    pub(crate) fn or_empty_object(self) -> Self {
        if self.0.is_null() {
            Self::new(Map::new().into())
        } else {
            self
        }
    }

    /// The input as a tree.
    pub(crate) fn value(&self) -> &Value {
        &self.0
    }

    /// Reads input that has passed its schema. serde may still refuse it, as with a malformed URL.
    pub(crate) fn parse<I: DeserializeOwned>(&self) -> Result<I, String> {
        // Tracking the path copies every key, so it is done only to explain a failure.
        I::deserialize(self.value())
            .or_else(|_| serde_path_to_error::deserialize(self.value()))
            .map_err(refusal)
    }
}

fn refusal(error: serde_path_to_error::Error<serde_json::Error>) -> String {
    let path = error.path().to_string();
    let mut faults = Faults::default();
    _ = faults.add(
        if path == "." { "input" } else { &path },
        &error.inner().to_string(),
    );
    faults.finish()
}
