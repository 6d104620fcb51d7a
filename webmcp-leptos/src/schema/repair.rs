//! Mends the slips that models make, where a slip has one lossless reading.
//!
//! Each step acts only on a keyword that the value violates, so a valid value never changes. A step
//! gives the mended value as JSON text, which is compact, or `None` if it changed nothing.

use super::{
    Origin,
    check::{Checker, Exact, intended_branches},
    explain::through_reference,
    readings::{Unpacked, may_be_rounded, reading},
    rule::{Kind, Rule, RuleId, Rules},
};
use crate::json::{self, Items, Members, Node, Tape, View};

/// Repairs what it can, and notes in `exact` the large integers that came as strings.
pub(super) fn repair(rules: &Rules, value: Node, exact: &mut Exact) -> Option<String> {
    let fuel = weight(value).saturating_mul(16).saturating_add(250_000);
    Repairer { rules, exact, fuel }.repair(Rules::ROOT, value, Unpacked::default())
}

/// A value that one step after another may rewrite. Its text is read only if a later step looks.
struct Draft<'a> {
    sent: Node<'a>,
    unread: Option<String>,
    read: Option<Tape>,
}

impl<'a> Draft<'a> {
    fn new(sent: Node<'a>) -> Self {
        Self {
            sent,
            unread: None,
            read: None,
        }
    }

    fn node(&mut self) -> Node<'_> {
        if let Some(text) = self.unread.take() {
            self.read = Tape::read(text, usize::MAX).ok();
        }
        self.read.as_ref().map_or(self.sent, Tape::root)
    }

    fn rewrite(&mut self, text: Option<String>) {
        if text.is_some() {
            (self.unread, self.read) = (text, None);
        }
    }

    fn finish(self) -> Option<String> {
        self.unread.or(self.read.map(Tape::into_text))
    }
}

/// The text of an array or object that is being written again.
struct Rewritten {
    text: String,
    is_changed: bool,
}

impl Rewritten {
    fn new(open: &str) -> Self {
        Self {
            text: open.into(),
            is_changed: false,
        }
    }

    fn push(&mut self, key: Option<Node>, sent: Node, repaired: Option<String>) {
        if self.text.len() > 1 {
            self.text.push(',');
        }
        if let Some(key) = key {
            self.text += &key.to_text();
            self.text.push(':');
        }
        self.is_changed |= repaired.is_some();
        self.text += &repaired.unwrap_or_else(|| sent.to_text());
    }

    fn finish(mut self, close: char) -> Option<String> {
        self.text.push(close);
        self.text.shrink_to_fit();
        self.is_changed.then_some(self.text)
    }
}

struct Repairer<'a> {
    rules: &'a Rules,
    exact: &'a mut Exact,
    /// Trying branch after branch of a recursive schema could cost 2^depth. Each try pays for the
    /// value's weight, and when nothing is left the rest of the input stays as sent.
    fuel: usize,
}

impl Repairer<'_> {
    fn accepts(&self, id: RuleId, value: Node) -> bool {
        Checker::new(self.rules, self.exact, value).accepts(id, value)
    }

    fn pay(&mut self, value: Node) -> bool {
        if self.fuel > 0 {
            self.fuel = self.fuel.saturating_sub(weight(value));
        }
        self.fuel > 0
    }

    fn repair(&mut self, id: RuleId, value: Node, mut unpacked: Unpacked) -> Option<String> {
        let rule = &self.rules[id];
        if rule.nullable && value.is_null() {
            return None;
        }
        let mut draft = Draft::new(value);
        if !rule.takes_kind_of(&value.view()) {
            draft.rewrite(convert(rule, value, &mut unpacked));
        }
        let option = option_meant(rule, value, draft.node());
        draft.rewrite(option.ok()?);
        let own = draft.node();
        let parts = match own.view() {
            View::Array(items) => self.items(rule, items, unpacked),
            View::Object(fields) => self.fields(rule, fields, unpacked),
            View::Number(_) if value.as_str().is_some() && may_be_rounded(own) => {
                self.exact.insert(own.to_text());
                None
            }
            _ => None,
        };
        draft.rewrite(parts);
        for &part in &rule.all_of {
            if self.pay(draft.node()) {
                let repaired = self.repair(part, draft.node(), unpacked);
                draft.rewrite(repaired);
            }
        }
        for branches in [&rule.any_of, &rule.one_of] {
            if !branches.is_empty() {
                let repaired = self.choose(branches, draft.node(), unpacked);
                draft.rewrite(repaired);
            }
        }
        draft.finish()
    }

    fn items(&mut self, rule: &Rule, items: Items, unpacked: Unpacked) -> Option<String> {
        if rule.items.is_none() && rule.prefix_items.is_empty() {
            return None;
        }
        let mut array = Rewritten::new("[");
        for (index, item) in items.enumerate() {
            let repaired = rule
                .item_rule(index)
                .and_then(|id| self.repair(id, item, unpacked));
            array.push(None, item, repaired);
        }
        array.finish(']')
    }

    fn fields(&mut self, rule: &Rule, fields: Members, unpacked: Unpacked) -> Option<String> {
        let mut object = Rewritten::new("{");
        for (key, value) in fields {
            let name = key.as_key();
            let property = rule.property(name);
            if property.is_some_and(|own| !own.is_required && self.means_absent(own.rule, value)) {
                object.is_changed = true;
                continue;
            }
            let own = property
                .map(|own| own.rule)
                .or_else(|| rule.additional_rule(name));
            let mut draft = Draft::new(value);
            for id in own.into_iter().chain(rule.pattern_rules(name)) {
                let repaired = self.repair(id, draft.node(), unpacked);
                draft.rewrite(repaired);
            }
            object.push(Some(key), value, draft.finish());
        }
        object.finish('}')
    }

    /// Whether `value` is a model's way to leave out an optional field of the rule `id`.
    fn means_absent(&self, id: RuleId, value: Node) -> bool {
        // In a form, an empty value asks to clear the field, which is not to leave it as it is.
        let is_form = self.rules.origin == Origin::Form;
        let takes_text = |rule: &Rule| rule.kinds.contains(&Kind::String);
        let is_free_text = |rule: &Rule| {
            takes_text(rule)
                && rule.options.is_none()
                && rule.format.is_none()
                && rule.pattern.is_none()
        };
        let is_a_way = match value.view() {
            View::Null => true,
            View::String("") => !(is_form && is_free_text(&self.rules[id])),
            View::String("null") => !self.any_branch(id, &takes_text),
            View::Array(items) => {
                items.len() == 0 && !is_form && self.any_branch(id, &|rule| rule.item_count.min > 0)
            }
            _ => false,
        };
        is_a_way && !self.accepts(id, value)
    }

    /// Whether the rule `id`, or one of its alternatives, passes `test`.
    fn any_branch(&self, id: RuleId, test: &dyn Fn(&Rule) -> bool) -> bool {
        let rule = through_reference(self.rules, id);
        let mut branches = rule.any_of.iter().chain(&rule.one_of);
        test(rule) || branches.any(|&branch| test(through_reference(self.rules, branch)))
    }

    /// Repairs towards the one branch that the value can be made to fit.
    fn choose(&mut self, branches: &[RuleId], value: Node, unpacked: Unpacked) -> Option<String> {
        if !self.pay(value)
            || Checker::new(self.rules, self.exact, value).matches(branches, value, 1) > 0
        {
            return None;
        }
        if let View::Object(_) = value.view()
            && let [only] = intended_branches(self.rules, branches, value)[..]
        {
            return self.repair(only, value, unpacked);
        }
        let mut found = None;
        for &branch in branches {
            if !self.pay(value) {
                return None;
            }
            let mut candidate = Draft::new(value);
            candidate.rewrite(self.repair(branch, value, unpacked));
            if self.accepts(branch, candidate.node()) {
                let candidate = candidate.finish();
                if found.is_some() && found != candidate {
                    return None;
                }
                found = candidate;
            }
        }
        // A branch that ran out of fuel might have been a second reading.
        found.filter(|_| self.fuel > 0)
    }
}

/// `value` as the one kind of `rule` that it can be read as.
fn convert(rule: &Rule, value: Node, unpacked: &mut Unpacked) -> Option<String> {
    let before = *unpacked;
    let mut readings = rule.kinds.iter().filter_map(|&kind| {
        let mut after = before;
        Some((reading(kind, value, &mut after)?, after))
    });
    let (converted, after) = readings.next()?;
    if readings.any(|(other, _)| other != converted) {
        return None;
    }
    *unpacked = after;
    Some(converted)
}

/// What was sent is one choice's value and another's label.
struct Ambiguous;

/// The option that `sent` names by its label or in another letter case, unless `converted` is it.
fn option_meant(rule: &Rule, sent: Node, converted: Node) -> Result<Option<String>, Ambiguous> {
    let Some(options) = rule
        .options
        .as_ref()
        .filter(|options| !options.contains(sent))
    else {
        return Ok(None);
    };
    let name = sent.as_str().or(converted.as_str());
    let named = name.and_then(|name| options.named(name)).map(json::text);
    match named {
        Some(named) if options.contains(converted) && named != converted.to_text() => {
            Err(Ambiguous)
        }
        named => Ok(named),
    }
}

/// Roughly the work of one pass over `value`.
fn weight(value: Node) -> usize {
    value
        .descendants()
        .map(|node| 1 + node.as_key().len() / 8)
        .sum()
}
