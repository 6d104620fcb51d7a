//! A call's input.

use std::{
    fmt,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{doubts::Doubts, faults::excerpt, typed::Reader};
use crate::json::{Node, Tape};

/// JSON that is within its tool's limits. Clones share it. The default is `null`.
#[derive(Clone, Default)]
pub struct Input(Arc<Shared>);

#[derive(Default)]
struct Shared {
    tape: Tape,
    tree: OnceLock<Value>,
    /// Left by the schema that it last passed.
    doubts: Mutex<Doubts>,
    reader: Reader,
}

impl Input {
    pub(super) fn new(tape: Tape) -> Self {
        Self(Arc::new(Shared {
            tape,
            tree: OnceLock::new(),
            doubts: Mutex::default(),
            reader: Reader::default(),
        }))
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.0.tape.root()
    }

    fn doubts(&self) -> MutexGuard<'_, Doubts> {
        self.0.doubts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set_doubts(&self, doubts: Doubts) {
        *self.doubts() = doubts;
    }

    /// Some clients send nothing for a tool that needs nothing.
    pub(crate) fn or_empty_object(self) -> Self {
        if self.root().is_null() {
            Self::new(Tape::read("{}".into(), 1).unwrap_or_default())
        } else {
            self
        }
    }

    /// The input as a tree, built on first use.
    pub(crate) fn value(&self) -> &Value {
        self.0.tree.get_or_init(|| self.root().to_value())
    }

    /// Reads input that has passed its schema. serde may still refuse it, as with a malformed URL.
    pub(crate) fn parse<I: DeserializeOwned>(&self) -> Result<I, String> {
        self.0.reader.read(self.root(), &self.doubts())
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Input({})", excerpt(self.root()))
    }
}
