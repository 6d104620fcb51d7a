//! Remembers which rules accept which values. Without that, a recursive `anyOf` costs 2^depth.

use super::rule::RuleId;
use crate::json::Node;

const KNOWN: u8 = 0b01;
const ACCEPTED: u8 = 0b10;

/// For each rule that has been met, two bits for each node inside `root`. A map would take many
/// times the input's size.
pub(super) struct Verdicts<'a> {
    root: Node<'a>,
    tables: Vec<(RuleId, Vec<u8>)>,
}

impl<'a> Verdicts<'a> {
    pub(super) fn new(root: Node<'a>) -> Self {
        let tables = Vec::new();
        Self { root, tables }
    }

    pub(super) fn get(&mut self, rule: RuleId, node: Node) -> Option<bool> {
        let (byte, shift) = self.slot(rule, node)?;
        let bits = *byte >> shift;
        (bits & KNOWN != 0).then_some(bits & ACCEPTED != 0)
    }

    pub(super) fn set(&mut self, rule: RuleId, node: Node, accepted: bool) {
        if let Some((byte, shift)) = self.slot(rule, node) {
            *byte |= (if accepted { KNOWN | ACCEPTED } else { KNOWN }) << shift;
        }
    }

    fn slot(&mut self, rule: RuleId, node: Node) -> Option<(&mut u8, usize)> {
        let first = self.root.place();
        let table = self.tables.iter().position(|(known, _)| *known == rule);
        let table = table.unwrap_or_else(|| {
            let nodes = self.root.end() - first;
            self.tables.push((rule, vec![0; nodes.div_ceil(4)]));
            self.tables.len() - 1
        });
        let index = node.place().checked_sub(first)?;
        let byte = self.tables.get_mut(table)?.1.get_mut(index / 4)?;
        Some((byte, index % 4 * 2))
    }
}
