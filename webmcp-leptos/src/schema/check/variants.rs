//! Which variant of a derived type serde will read a value as.

use super::{Checker, Flow, GO_ON};
use crate::{
    json::{Node, View},
    schema::{
        Origin, explain,
        faults::Path,
        rule::{Rule, RuleId},
    },
};

/// How much of a derived schema is applied.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rigour {
    /// Only what the Rust type enforces by itself, which is how serde picks a variant.
    Type,
    /// Also that no key is unknown.
    Keys,
    /// Also ranges, lengths and patterns.
    Full,
}

impl Checker<'_> {
    /// serde takes the first variant whose type fits, so that one's limits are the ones that count.
    pub(super) fn variant_that_serde_picks(
        &mut self,
        variants: &[RuleId],
        value: Node,
        path: &Path,
    ) -> Flow {
        let rules = self.rules;
        if rules.origin != Origin::Derived || self.rigour != Rigour::Full {
            return GO_ON;
        }
        let mut variants = variants.iter().copied();
        let Some(picked) = variants.find(|&id| self.accepts_with(Rigour::Type, id, value)) else {
            return GO_ON;
        };
        if !self.accepts(picked, value) {
            self.fault(path, &|| {
                let reading = explain::expectation(rules, picked);
                format!("can be read as {reading}, so it must be right for that too")
            })?;
            return self.check(picked, value, path);
        }
        // A later variant that would drop a key is found out when it does.
        if variants.any(|id| self.accepts_with(Rigour::Keys, id, value) && !self.accepts(id, value))
        {
            self.doubts.add(self.root, value);
        }
        GO_ON
    }

    fn accepts_with(&mut self, rigour: Rigour, id: RuleId, value: Node) -> bool {
        let usual = std::mem::replace(&mut self.rigour, rigour);
        let verdict = self.accepts(id, value);
        self.rigour = usual;
        verdict
    }

    /// Whether serde may take `value`, if it is an array, for the fields of a struct. A schema does
    /// not keep their order, so any field will do for each item.
    pub(super) fn may_fill_struct(&mut self, rule: &Rule, value: Node) -> bool {
        let (Rigour::Type | Rigour::Keys, View::Array(mut items)) = (self.rigour, value.view())
        else {
            return false;
        };
        let fields = &rule.properties;
        let needed = fields
            .iter()
            .filter(|field| !self.rules[field.rule].has_default);
        !fields.is_empty()
            && (needed.count()..=fields.len()).contains(&items.len())
            && items.all(|item| fields.iter().any(|field| self.accepts(field.rule, item)))
    }
}
