//! The values that are valid only if serde reads them as the variant that the schema predicts.
//!
//! A type's own `Deserialize` may refuse what its schema allows, as a URL's does. serde then goes on
//! to a later variant of an untagged enum, whose limits the value may not meet.

use crate::json::Node;

/// A flag for each node inside a root, or nothing while none is in doubt.
#[derive(Default)]
pub(super) struct Doubts(Vec<bool>);

impl Doubts {
    pub(super) fn add(&mut self, root: Node, value: Node) {
        self.0.resize(root.end() - root.place(), false);
        if let Some(flag) = self.0.get_mut(value.place() - root.place()) {
            *flag = true;
        }
    }

    /// The first one inside `node`. The root must have been the whole input.
    pub(super) fn first_in<'a>(&self, node: Node<'a>) -> Option<Node<'a>> {
        let flags = self.0.get(node.place()..node.end())?;
        let (doubtful, _) = node.descendants().zip(flags).find(|(_, flag)| **flag)?;
        Some(doubtful)
    }
}
