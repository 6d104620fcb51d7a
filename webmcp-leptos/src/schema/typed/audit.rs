//! Finds the keys that serde drops without a word.
//!
//! An untagged enum takes its first variant that fits and ignores the keys left over, and a
//! flattened `Option` turns any error into `None`. Both work on serde's own copy of the input, out
//! of a deserializer's sight. So the value is read again, with one member at a time replaced by
//! something that no type accepts. If that makes no difference, the member was not used.

use std::collections::HashSet;

use super::{error::Error, trace::Trace};
use crate::json::Node;

/// The most members of one value that are tried, so that the cost stays linear.
const MOST_PROBES: usize = 64;

/// Reads a node as some type, with the value at a place spoilt, and says whether that succeeded.
pub(super) type Probe<'a> = fn(Node<'a>, usize) -> bool;

/// Checks a `node` that was read successfully, and left `trace`.
pub(super) fn audit<'a>(node: Node<'a>, trace: Trace, probe: Probe<'a>) -> Result<(), Error> {
    let was_in_sight = trace.errors == 0 && !trace.buffered;
    if was_in_sight || node.objects().next().is_none() {
        return Ok(());
    }
    let spoil = |place| {
        let outer = Trace::start();
        let is_read = probe(node, place);
        (is_read, outer.resume().errors)
    };
    // Only a type that tries one reading after another makes several errors over one bad value.
    if trace.errors == 0 && spoil(node.place()) == (false, 1) {
        return Ok(());
    }
    // A list's items mostly have the same keys, and one object stands for those like it.
    let mut shapes = HashSet::new();
    let unlike = node.objects().filter(|members| {
        let keys = members.clone().map(|(key, _)| key.as_key());
        shapes.insert(keys.fold(String::new(), |shape, key| shape + key + ","))
    });
    let mut values = unlike
        .flatten()
        .map(|(_, value)| value)
        .filter(|value| !value.is_null())
        .take(MOST_PROBES);
    let unspoilt = spoil(node.end());
    let Some(dropped) = values.find(|value| spoil(value.place()) == unspoilt) else {
        return Ok(());
    };
    let message = match trace.missed {
        Some(field) => format!("would be ignored without {field}; send both, or neither"),
        None => {
            "would be ignored, as it is malformed or does not go with the fields beside it".into()
        }
    };
    Err(Error::new(message).at(dropped))
}
