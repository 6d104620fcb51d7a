//! Finds the keys that serde drops without a word.
//!
//! An untagged enum takes its first variant that fits and ignores the keys left over, and a
//! flattened `Option` turns any error into `None`. Both work on serde's own copy of the input, out
//! of a deserializer's sight. So the value is read again, with one member at a time replaced by
//! something that no type accepts. If that makes no difference, the member was not used.

use std::collections::HashSet;

use super::{error::Error, trace::Trace};
use crate::{
    json::{Members, Node, View},
    schema::doubts::Doubts,
};

/// The most times that one value is read again, so that the cost stays linear.
const MOST_PROBES: usize = 256;

/// Reads a node again, with the value at a place spoilt, and says whether that succeeded.
pub(super) type Probe<'a> = &'a dyn Fn(usize) -> bool;

/// Checks a `node` that was read successfully, and left `trace`.
pub(super) fn audit(node: Node, trace: Trace, doubts: &Doubts, probe: Probe) -> Result<(), Error> {
    if let Some(doubtful) = trace.refused.then(|| doubts.first_in(node)).flatten() {
        let message =
            "is malformed for one of the forms that it may have, and past the limits of another";
        return Err(Error::new(message.into()).at(doubtful));
    }
    let mut prober = Prober {
        node,
        probe,
        left: MOST_PROBES,
    };
    let Some(dropped) = prober.find_dropped(trace)? else {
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

struct Prober<'a> {
    node: Node<'a>,
    probe: Probe<'a>,
    left: usize,
}

impl<'a> Prober<'a> {
    /// Whether the value is still read with `place` spoilt, and how many errors that makes.
    fn read(&self, place: usize) -> (bool, u32) {
        let outer = Trace::start();
        let is_read = (self.probe)(place);
        (is_read, outer.resume().errors)
    }

    fn spoil(&mut self, place: usize) -> Result<(bool, u32), Error> {
        self.left = self.left.checked_sub(1).ok_or_else(|| {
            let message = format!(
                "has more than {MOST_PROBES} different objects and fields; send fewer at a time"
            );
            Error::new(message).at(self.node)
        })?;
        Ok(self.read(place))
    }

    fn find_dropped(&mut self, trace: Trace) -> Result<Option<Node<'a>>, Error> {
        let (mut shapes, mut unspoilt) = (HashSet::new(), None);
        for object in self.node.descendants() {
            let View::Object(members) = object.view() else {
                continue;
            };
            // One object stands for those like it, unless a type has looked at what they hold.
            if !trace.refused && !shapes.insert(shape(members.clone())) {
                continue;
            }
            // Only a type that tries one reading after another makes several errors over one value.
            if trace.errors == 0 && self.spoil(object.place())?.1 <= 1 {
                continue;
            }
            let unspoilt = *unspoilt.get_or_insert_with(|| self.read(self.node.end()));
            for (_, value) in members.filter(|(_, value)| !value.is_null()) {
                if self.spoil(value.place())? == unspoilt {
                    return Ok(Some(value));
                }
            }
        }
        Ok(None)
    }
}

/// An object's keys, each with the kind of its value.
fn shape(members: Members) -> String {
    let mut shape = String::new();
    for (key, value) in members {
        shape += key.as_key();
        shape.push(match value.view() {
            View::Null => '\0',
            View::Bool(_) => '\x01',
            View::Number(_) => '\x02',
            View::String(_) => '\x03',
            View::Array(_) => '\x04',
            View::Object(_) => '\x05',
        });
    }
    shape
}
