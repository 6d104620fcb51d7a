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
    /// Also ranges, lengths and patterns.
    Limits,
    /// Also that no key is unknown.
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
        if rules.origin != Origin::Derived || self.rigour == Rigour::Type {
            return GO_ON;
        }
        let mut rigour = self.rigour;
        for &variant in variants {
            let met_before = std::mem::replace(&mut self.met_parser, false);
            let fits = self.accepts_with(Rigour::Type, variant, value);
            let may_be_refused = self.met_parser;
            self.met_parser |= met_before;
            if !fits {
                continue;
            }
            if !self.accepts_with(rigour, variant, value) {
                self.fault(path, &|| {
                    let reading = explain::expectation(rules, variant);
                    format!("can be read as {reading}, so it must be right for that too")
                })?;
                return self.check(variant, value, path);
            }
            if !may_be_refused {
                break;
            }
            // If serde does go on to a later variant, the keys that it drops are found then.
            rigour = Rigour::Limits;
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
        let (Rigour::Type, View::Array(mut items)) = (self.rigour, value.view()) else {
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
