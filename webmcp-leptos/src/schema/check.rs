//! Validation: whether a value passes a rule, and if asked, every way in which it does not.

use std::{cmp::Ordering, ops::ControlFlow};

use rustc_hash::FxHashMap;
use serde_json::{Map, Number, Value};

use super::{
    explain::{self, Faults, Path, quote},
    number,
    rule::{Kind, Rule, RuleId, Rules, identity},
};
use crate::json;

/// `Break` once the answer is known and no more faults are wanted.
type Flow = ControlFlow<()>;

pub(super) struct Checker<'a> {
    rules: &'a Rules,
    /// The large integers that arrived as strings, and so are exact.
    exact: &'a Map<String, Value>,
    /// Verdicts by rule and value address. Without them, a recursive `anyOf` costs 2^depth.
    verdicts: FxHashMap<(RuleId, *const Value), bool>,
    /// Present while faults are being listed.
    faults: Option<Faults>,
}

impl<'a> Checker<'a> {
    pub(super) fn new(rules: &'a Rules, exact: &'a Map<String, Value>) -> Self {
        Self {
            rules,
            exact,
            verdicts: FxHashMap::default(),
            faults: None,
        }
    }

    /// The value must outlive the checker, which remembers its address.
    pub(super) fn accepts(&mut self, id: RuleId, value: &'a Value) -> bool {
        let key = self.rules[id]
            .shared
            .then_some((id, std::ptr::from_ref(value)));
        if let Some(&verdict) = key.and_then(|key| self.verdicts.get(&key)) {
            return verdict;
        }
        let listing = self.faults.take();
        let verdict = self.keywords(id, value, &Path::Root).is_continue();
        self.faults = listing;
        if let Some(key) = key {
            self.verdicts.insert(key, verdict);
        }
        verdict
    }

    pub(super) fn faults(mut self, value: &'a Value) -> Option<Faults> {
        self.faults = Some(Faults::default());
        _ = self.keywords(Rules::ROOT, value, &Path::Root);
        self.faults.filter(|faults| !faults.is_empty())
    }

    /// How many of `branches` accept `value`, counting no further than `enough`.
    pub(super) fn matches(
        &mut self,
        branches: &[RuleId],
        value: &'a Value,
        enough: usize,
    ) -> usize {
        branches
            .iter()
            .filter(|&&branch| self.accepts(branch, value))
            .take(enough)
            .count()
    }

    fn fault(&mut self, path: &Path, problem: &dyn Fn() -> String) -> Flow {
        match &mut self.faults {
            Some(faults) => faults.add(&path.to_string(), &problem()),
            None => Flow::Break(()),
        }
    }

    fn expect(
        &mut self,
        passes: bool,
        path: &Path,
        value: &Value,
        wanted: &dyn Fn() -> String,
    ) -> Flow {
        if passes {
            return Flow::Continue(());
        }
        self.fault(path, &|| {
            format!("must be {}, not {}", wanted(), quote(value))
        })
    }

    fn check(&mut self, id: RuleId, value: &'a Value, path: &Path) -> Flow {
        if self.rules[id].shared {
            if self.accepts(id, value) {
                return Flow::Continue(());
            }
            if self.faults.is_none() {
                return Flow::Break(());
            }
        }
        self.keywords(id, value, path)
    }

    fn keywords(&mut self, id: RuleId, value: &'a Value, path: &Path) -> Flow {
        let rules = self.rules;
        let rule = &rules[id];
        if rule.nullable && value.is_null() {
            return Flow::Continue(());
        }
        if rule.never {
            return self.fault(path, &|| "is not allowed".into());
        }
        if !rule.takes_kind_of(value)
            || rule
                .options
                .as_ref()
                .is_some_and(|options| !options.contains(value))
        {
            return self.expect(false, path, value, &|| explain::expectation(rules, id));
        }
        match value {
            Value::Number(n) => self.number(rule, n, value, path)?,
            Value::String(text) => self.string(rule, text, value, path)?,
            Value::Array(items) => self.array(rule, items, path)?,
            Value::Object(fields) => self.object(rule, fields, path)?,
            Value::Null | Value::Bool(_) => {}
        }
        for &part in &rule.all_of {
            self.check(part, value, path)?;
        }
        for (branches, enough) in [(&rule.any_of, 1), (&rule.one_of, 2)] {
            if !branches.is_empty() {
                self.alternatives(branches, enough, value, path)?;
            }
        }
        let Some(excluded) = rule.not else {
            return Flow::Continue(());
        };
        let passes = !self.accepts(excluded, value);
        self.expect(passes, path, value, &|| {
            format!("anything but {}", explain::expectation(rules, excluded))
        })
    }

    fn alternatives(
        &mut self,
        branches: &[RuleId],
        enough: usize,
        value: &'a Value,
        path: &Path,
    ) -> Flow {
        let rules = self.rules;
        let matches = self.matches(branches, value, enough);
        if matches == 1 {
            return Flow::Continue(());
        }
        if matches == 0
            && self.faults.is_some()
            && let [intended] = intended_branches(rules, branches, value)[..]
        {
            return self.check(intended, value, path);
        }
        let only = if matches > 1 { "only one of: " } else { "" };
        self.expect(false, path, value, &|| {
            format!("{only}{}", explain::either(rules, branches))
        })
    }

    fn number(&mut self, rule: &Rule, n: &Number, value: &Value, path: &Path) -> Flow {
        let integer_only =
            rule.kinds.contains(&Kind::Integer) && !rule.kinds.contains(&Kind::Number);
        if integer_only && number::is_unsafe(n) && !self.exact.contains_key(&json::text(value)) {
            return self.fault(path, &|| {
                "is too large to arrive exactly as a number; send its digits as a string, if it fits 64 bits".into()
            });
        }
        for bound in &rule.bounds {
            let side = number::compare(n, &bound.limit);
            let words = match (bound.side, bound.inclusive) {
                (Ordering::Greater, true) => "at least",
                (Ordering::Greater, false) => "more than",
                (_, true) => "at most",
                (_, false) => "less than",
            };
            let passes = side == bound.side || (bound.inclusive && side.is_eq());
            self.expect(passes, path, value, &|| format!("{words} {}", bound.limit))?;
        }
        let Some(step) = &rule.multiple_of else {
            return Flow::Continue(());
        };
        self.expect(number::is_multiple(n, step), path, value, &|| {
            format!("a multiple of {step}")
        })
    }

    fn count(
        &mut self,
        count: usize,
        min: usize,
        max: Option<usize>,
        unit: &str,
        path: &Path,
    ) -> Flow {
        let (words, limit) = match max {
            Some(max) if count > max => ("at most", max),
            _ if count < min => ("at least", min),
            _ => return Flow::Continue(()),
        };
        let plural = if limit == 1 { "" } else { "s" };
        self.fault(path, &|| {
            format!("must have {words} {limit} {unit}{plural}, not {count}")
        })
    }

    fn string(&mut self, rule: &Rule, text: &str, value: &Value, path: &Path) -> Flow {
        if rule.min_length > 0 || rule.max_length.is_some() {
            self.count(
                text.chars().count(),
                rule.min_length,
                rule.max_length,
                "character",
                path,
            )?;
        }
        if let Some(pattern) = &rule.pattern {
            self.expect(pattern.is_match(text), path, value, &|| {
                format!("text that matches {}", pattern.source)
            })?;
        }
        let Some(format) = rule.format else {
            return Flow::Continue(());
        };
        self.expect(format.accepts(text), path, value, &|| {
            format.expectation().into()
        })
    }

    fn array(&mut self, rule: &Rule, items: &'a [Value], path: &Path) -> Flow {
        self.count(items.len(), rule.min_items, rule.max_items, "item", path)?;
        let mut seen = Map::new();
        for (index, item) in items.iter().enumerate() {
            let path = Path::Item(path, index);
            if let Some(id) = rule.item_rule(index) {
                self.check(id, item, &path)?;
            }
            if rule.unique_items && seen.insert(identity(item), Value::Null).is_some() {
                self.fault(&path, &|| {
                    format!("repeats {}; the items must be unique", quote(item))
                })?;
            }
        }
        Flow::Continue(())
    }

    fn object(&mut self, rule: &Rule, fields: &'a Map<String, Value>, path: &Path) -> Flow {
        let rules = self.rules;
        for name in rule
            .required
            .iter()
            .filter(|name| !fields.contains_key(*name))
        {
            self.fault(&Path::Field(path, name), &|| match rule.property(name) {
                Some(id) => format!(
                    "is required and must be {}",
                    explain::expectation(rules, id)
                ),
                None => "is required".into(),
            })?;
        }
        for (name, field) in fields {
            let path = Path::Field(path, name);
            for id in rule.field_rules(name) {
                if rule.additional == Some(id) && rules[id].never {
                    self.fault(&path, &|| explain::unknown_field(rule, name))?;
                } else {
                    self.check(id, field, &path)?;
                }
            }
        }
        Flow::Continue(())
    }
}

/// The branches that `value` seems meant for, going by its kind, its tag and its keys.
pub(super) fn intended_branches(rules: &Rules, branches: &[RuleId], value: &Value) -> Vec<RuleId> {
    let is_intended = |&branch: &RuleId| {
        let rule = explain::through_reference(rules, branch);
        let Value::Object(fields) = value else {
            return rule.takes_kind_of(value) && rule.options.is_none();
        };
        let tags_agree = rule.properties.iter().all(|(name, id)| {
            match (explain::only_value(&rules[*id]), fields.get(name)) {
                (Some(Value::String(tag)), Some(Value::String(sent))) => {
                    tag.eq_ignore_ascii_case(sent)
                }
                (Some(_), None) => !rule.required.contains(name),
                _ => true,
            }
        });
        let shares_a_key =
            rule.required.is_empty() || rule.required.iter().any(|name| fields.contains_key(name));
        rule.takes_kind_of(value) && tags_agree && shares_a_key
    };
    branches.iter().copied().filter(is_intended).collect()
}
