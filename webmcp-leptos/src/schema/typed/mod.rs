//! Turns checked input into the handler's type, and refuses it if the type would drop a part.

mod audit;
mod deserializer;
mod error;
mod key;
mod trace;

use serde::de::DeserializeOwned;

use self::{audit::Probe, deserializer::Source, error::Error, trace::Trace};
use super::doubts::Doubts;
use crate::json::Node;

/// The steps that do not depend on the type. An input carries them, as a split build's first load
/// has the code that reads a handler's type, and would keep whatever that calls by name.
pub(super) struct Reader {
    audit: fn(Node, Trace, &Doubts, Probe) -> Result<(), Error>,
    explain: fn(Error, Node) -> String,
}

impl Default for Reader {
    fn default() -> Self {
        Self {
            audit: audit::audit,
            explain: Error::explain,
        }
    }
}

impl Reader {
    pub(super) fn read<T: DeserializeOwned>(
        &self,
        root: Node,
        doubts: &Doubts,
    ) -> Result<T, String> {
        let audit = |node: Node, trace, probe: Probe| (self.audit)(node, trace, doubts, probe);
        let read = Source::new(root, &audit).read();
        read.map_err(|error| (self.explain)(error, root))
    }
}
