//! Validation: whether a value passes a rule, and if asked, every way in which it does not.

mod variants;

use std::{cmp::Ordering, collections::HashSet, ops::ControlFlow};

use serde_json::Number;

use self::variants::Rigour;
use super::{
    doubts::Doubts,
    explain,
    faults::{Faults, Path, excerpt},
    format::Format,
    number,
    rule::{Count, Kind, Rule, RuleId, Rules},
    verdicts::Verdicts,
};
use crate::json::{DEEPEST, Items, Members, Node, Tape, View, plain_text};

/// `Break` once the answer is known and no more faults are wanted.
type Flow = ControlFlow<()>;

const GO_ON: Flow = Flow::Continue(());

/// The digits of the large integers that arrived as strings, and so are exact.
pub(super) type Exact = HashSet<String>;

pub(super) struct Checker<'a> {
    rules: &'a Rules,
    exact: &'a Exact,
    root: Node<'a>,
    verdicts: Verdicts<'a>,
    rigour: Rigour,
    pub(super) doubts: Doubts,
    /// `root` was inside a string. Only one such layer is read.
    is_embedded: bool,
    /// Present while faults are being listed.
    faults: Option<Faults>,
}

impl<'a> Checker<'a> {
    /// A checker for `root` and the values in it.
    pub(super) fn new(rules: &'a Rules, exact: &'a Exact, root: Node<'a>) -> Self {
        Self {
            rules,
            exact,
            root,
            verdicts: Verdicts::new(root),
            rigour: Rigour::Full,
            doubts: Doubts::default(),
            is_embedded: false,
            faults: None,
        }
    }

    pub(super) fn accepts(&mut self, id: RuleId, value: Node) -> bool {
        let is_shared = self.rules[id].shared;
        if is_shared && let Some(verdict) = self.verdicts.get(id, value) {
            return verdict;
        }
        let listing = self.faults.take();
        let verdict = self.keywords(id, value, &Path::Root).is_continue();
        self.faults = listing;
        if is_shared {
            self.verdicts.set(id, value, verdict);
        }
        verdict
    }

    pub(super) fn faults(&mut self) -> Option<Faults> {
        self.faults = Some(Faults::default());
        _ = self.keywords(Rules::ROOT, self.root, &Path::Root);
        self.faults.take().filter(|faults| !faults.is_empty())
    }

    /// How many of `branches` accept `value`, counting no further than `enough`.
    pub(super) fn matches(&mut self, branches: &[RuleId], value: Node, enough: usize) -> usize {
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

    fn must_be(&mut self, path: &Path, value: Node, wanted: &dyn Fn() -> String) -> Flow {
        self.fault(path, &|| {
            format!("must be {}, not {}", wanted(), excerpt(value))
        })
    }

    fn check(&mut self, id: RuleId, value: Node, path: &Path) -> Flow {
        if self.rules[id].shared {
            if self.accepts(id, value) {
                return GO_ON;
            }
            if self.faults.is_none() {
                return Flow::Break(());
            }
        }
        self.keywords(id, value, path)
    }

    fn keywords(&mut self, id: RuleId, value: Node, path: &Path) -> Flow {
        let rule = &self.rules[id];
        if rule.nullable && value.is_null() {
            return GO_ON;
        }
        if rule.never {
            return self.fault(path, &|| "is not allowed".into());
        }
        let view = value.view();
        let is_unlisted = rule
            .options
            .as_ref()
            .is_some_and(|options| !options.contains(value));
        if is_unlisted || !rule.takes_kind_of(&view) {
            if self.may_fill_struct(rule, value) {
                return GO_ON;
            }
            return self.mismatch(id, value, path);
        }
        match view {
            View::Number(n) => self.number(rule, &n, value, path)?,
            View::String(text) => self.string(rule, text, value, path)?,
            View::Array(items) => self.array(rule, items, path)?,
            View::Object(fields) => self.object(rule, fields, path)?,
            View::Null | View::Bool(_) => {}
        }
        if rule.has_combinators() {
            self.combinators(rule, value, path)?;
        }
        GO_ON
    }

    fn mismatch(&mut self, id: RuleId, value: Node, path: &Path) -> Flow {
        let rules = self.rules;
        if self.faults.is_some()
            && let Some(options) = &rules[id].options
            && matches!(value.view(), View::String(_) | View::Number(_))
            && let Some(nearest) = options.nearest_to(&plain_text(&value.to_value()))
        {
            return self.fault(path, &|| format!("{} {nearest}", excerpt(value)));
        }
        self.must_be(path, value, &|| explain::expectation(rules, id))
    }

    fn combinators(&mut self, rule: &Rule, value: Node, path: &Path) -> Flow {
        let rules = self.rules;
        for &part in &rule.all_of {
            self.check(part, value, path)?;
        }
        for (branches, enough) in [(&rule.any_of, 1), (&rule.one_of, 2)] {
            if !branches.is_empty() {
                self.alternatives(branches, enough, value, path)?;
            }
        }
        match rule.not {
            Some(excluded) if self.accepts(excluded, value) => self.must_be(path, value, &|| {
                format!("anything but {}", explain::expectation(rules, excluded))
            }),
            _ => GO_ON,
        }
    }

    fn alternatives(
        &mut self,
        branches: &[RuleId],
        enough: usize,
        value: Node,
        path: &Path,
    ) -> Flow {
        let rules = self.rules;
        let matches = self.matches(branches, value, enough);
        if matches == 1 {
            return self.variant_that_serde_picks(branches, value, path);
        }
        if matches == 0
            && self.faults.is_some()
            && let [intended] = intended_branches(rules, branches, value)[..]
        {
            return self.check(intended, value, path);
        }
        let only = if matches > 1 { "only one of: " } else { "" };
        self.must_be(path, value, &|| {
            format!("{only}{}", explain::either(rules, branches))
        })
    }

    fn number(&mut self, rule: &Rule, n: &Number, value: Node, path: &Path) -> Flow {
        if self.rigour != Rigour::Full {
            let range = rule.type_range.as_ref();
            let fits = range.is_none_or(|range| n.as_i128().is_some_and(|n| range.contains(&n)));
            return if fits { GO_ON } else { Flow::Break(()) };
        }
        if number::is_unsafe(n)
            && rule.kinds.contains(&Kind::Integer)
            && !rule.kinds.contains(&Kind::Number)
            && !self.exact.contains(&value.to_text())
        {
            return self.fault(path, &|| {
                "is too large to arrive exactly as a number; send its digits as a string, if it fits 64 bits".into()
            });
        }
        for bound in &rule.bounds {
            let side = number::compare(n, &bound.limit);
            if side == bound.side || (bound.inclusive && side.is_eq()) {
                continue;
            }
            let words = match (bound.side, bound.inclusive) {
                (Ordering::Greater, true) => "at least",
                (Ordering::Greater, false) => "more than",
                (_, true) => "at most",
                (_, false) => "less than",
            };
            self.must_be(path, value, &|| format!("{words} {}", bound.limit))?;
        }
        match &rule.multiple_of {
            Some(step) if !number::is_multiple(n, step) => {
                self.must_be(path, value, &|| format!("a multiple of {step}"))
            }
            _ => GO_ON,
        }
    }

    fn count(&mut self, count: usize, allowed: Count, unit: &str, path: &Path) -> Flow {
        let (words, limit) = match allowed.max {
            Some(max) if count > max => ("at most", max),
            _ if count < allowed.min => ("at least", allowed.min),
            _ => return GO_ON,
        };
        let plural = if limit == 1 { "" } else { "s" };
        self.fault(path, &|| {
            format!("must have {words} {limit} {unit}{plural}, not {count}")
        })
    }

    fn string(&mut self, rule: &Rule, text: &str, value: Node, path: &Path) -> Flow {
        let has_limits = self.rigour == Rigour::Full;
        if has_limits && (rule.length.min > 0 || rule.length.max.is_some()) {
            self.count(text.chars().count(), rule.length, "character", path)?;
        }
        if let Some(pattern) = &rule.pattern
            && has_limits
            && !pattern.is_match(text)
        {
            self.must_be(path, value, &|| {
                format!("text that matches {}", pattern.source)
            })?;
        }
        if let Some(format) = rule.format {
            // An email address is a plain `String` to serde. The other formats have types of their own.
            if (has_limits || format != Format::Email) && !format.accepts(text) {
                self.must_be(path, value, &|| format.expectation(text).into())?;
            }
        }
        match rule.content {
            Some(content) if !self.accepts_embedded(content, text) => {
                self.must_be(path, value, &|| "JSON that fits its contentSchema".into())
            }
            _ => GO_ON,
        }
    }

    fn accepts_embedded(&self, id: RuleId, text: &str) -> bool {
        !self.is_embedded
            && Tape::read(text.into(), DEEPEST).is_ok_and(|tape| {
                let mut checker = Checker::new(self.rules, self.exact, tape.root());
                checker.is_embedded = true;
                checker.accepts(id, tape.root())
            })
    }

    fn array(&mut self, rule: &Rule, items: Items, path: &Path) -> Flow {
        let has_limits = self.rigour == Rigour::Full;
        let is_tuple = !rule.prefix_items.is_empty();
        if has_limits || is_tuple {
            self.count(items.len(), rule.item_count, "item", path)?;
        }
        let mut seen = (has_limits && rule.unique_items).then(HashSet::new);
        for (index, item) in items.enumerate() {
            let path = Path::Item(path, index);
            if let Some(id) = rule.item_rule(index) {
                self.check(id, item, &path)?;
            }
            if let Some(seen) = &mut seen
                && !seen.insert(item.identity(usize::MAX))
            {
                self.fault(&path, &|| {
                    format!("repeats {}; the items must be unique", excerpt(item))
                })?;
            }
        }
        GO_ON
    }

    fn object(&mut self, rule: &Rule, fields: Members, path: &Path) -> Flow {
        if self.rigour == Rigour::Full {
            self.count(fields.len(), rule.field_count, "field", path)?;
        }
        let mut required = 0;
        for (key, value) in fields.clone() {
            let name = key.as_key();
            let path = Path::Field(path, name);
            match rule.property(name) {
                Some(property) => {
                    required += usize::from(property.is_required);
                    self.check(property.rule, value, &path)?;
                }
                None => self.additional_field(rule, name, value, &path)?,
            }
            if !rule.pattern_properties.is_empty() {
                for id in rule.pattern_rules(name) {
                    self.check(id, value, &path)?;
                }
            }
            if let Some(id) = rule.property_names
                && !self.accepts(id, key)
            {
                self.fault(&path, &|| "is not a valid key".into())?;
                self.check(id, key, &path)?;
            }
        }
        if required < rule.required.len() {
            self.missing_fields(rule, &fields, path)?;
        }
        GO_ON
    }

    fn additional_field(&mut self, rule: &Rule, name: &str, value: Node, path: &Path) -> Flow {
        match rule.additional_rule(name) {
            None => GO_ON,
            Some(_) if rule.skips_unknown && self.rigour == Rigour::Type => GO_ON,
            Some(id) if self.rules[id].never => {
                self.fault(path, &|| explain::unknown_field(rule, name))
            }
            Some(id) => self.check(id, value, path),
        }
    }

    fn missing_fields(&mut self, rule: &Rule, fields: &Members, path: &Path) -> Flow {
        let rules = self.rules;
        for name in rule
            .required
            .iter()
            .filter(|name| fields.get(name).is_none())
        {
            self.fault(&Path::Field(path, name), &|| match rule.property(name) {
                Some(own) => format!(
                    "is required and must be {}",
                    explain::expectation(rules, own.rule)
                ),
                None => "is required".into(),
            })?;
        }
        GO_ON
    }
}

/// The branches that `value` seems meant for, going by its kind, its tag and its keys.
pub(super) fn intended_branches(rules: &Rules, branches: &[RuleId], value: Node) -> Vec<RuleId> {
    let view = value.view();
    let is_intended = |&branch: &RuleId| {
        let rule = explain::through_reference(rules, branch);
        let View::Object(fields) = &view else {
            return rule.takes_kind_of(&view) && rule.options.is_none();
        };
        let tags_agree = rule.properties.iter().all(|property| {
            let Some(tag) = explain::only_value(&rules[property.rule]) else {
                return true;
            };
            match (tag.as_str(), fields.get(&property.name).map(Node::as_str)) {
                (Some(tag), Some(Some(sent))) => tag.eq_ignore_ascii_case(sent),
                (_, None) => !property.is_required,
                _ => true,
            }
        });
        let is_sent = |name: &String| fields.get(name).is_some();
        let shares_a_key = rule.required.is_empty() || rule.required.iter().any(is_sent);
        rule.takes_kind_of(&view) && tags_agree && shares_a_key
    };
    branches.iter().copied().filter(is_intended).collect()
}
