//! Mends the slips that models make, where a slip has one lossless reading.
//!
//! Each step acts only on a keyword that the value violates, so a valid value never changes.

use serde_json::{Map, Number, Value};

use super::{
    check::{Checker, intended_branches},
    number,
    rule::{Kind, Rule, RuleId, Rules},
};
use crate::json;

/// Repairs what it can in place, and notes in `exact` the large integers that came as strings.
pub(super) fn repair(rules: &Rules, value: &mut Value, exact: &mut Map<String, Value>) {
    let fuel = 250_000 + 16 * weight(value);
    Repairer { rules, exact, fuel }.repair(Rules::ROOT, value, Unpacked::default());
}

/// What has been done on the way to a value. Each is done once, so that repair ends.
#[derive(Clone, Copy, Default)]
struct Unpacked {
    parsed: bool,
    wrapped: bool,
}

struct Repairer<'a> {
    rules: &'a Rules,
    exact: &'a mut Map<String, Value>,
    /// Trying branch after branch of a recursive schema could cost 2^depth. Each try pays for the
    /// value's weight, and when nothing is left the rest of the input stays as sent.
    fuel: usize,
}

impl Repairer<'_> {
    fn checker(&self) -> Checker<'_> {
        Checker::new(self.rules, self.exact)
    }

    fn pay(&mut self, value: &Value) -> bool {
        if self.fuel > 0 {
            self.fuel = self.fuel.saturating_sub(weight(value));
        }
        self.fuel > 0
    }

    fn repair(&mut self, id: RuleId, value: &mut Value, mut unpacked: Unpacked) {
        let rule = &self.rules[id];
        if rule.nullable && value.is_null() {
            return;
        }
        if !rule.takes_kind_of(value) {
            self.convert(rule, value, &mut unpacked);
        }
        if let Some(options) = rule
            .options
            .as_ref()
            .filter(|options| !options.contains(value))
            && let Some(option) = options.in_any_case(value)
        {
            *value = option.clone();
        }
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter_mut().enumerate() {
                    if let Some(id) = rule.item_rule(index) {
                        self.repair(id, item, unpacked);
                    }
                }
            }
            Value::Object(fields) => fields.retain(|name, field| {
                let absent = self.means_absent(rule, name, field);
                for id in rule.field_rules(name).filter(|_| !absent) {
                    self.repair(id, field, unpacked);
                }
                !absent
            }),
            _ => {}
        }
        for &part in &rule.all_of {
            if self.pay(value) {
                self.repair(part, value, unpacked);
            }
        }
        self.choose(&rule.any_of, value, unpacked);
        self.choose(&rule.one_of, value, unpacked);
    }

    /// Whether `field` is a model's way to leave out the optional field `name`.
    fn means_absent(&self, rule: &Rule, name: &str, field: &Value) -> bool {
        let Some(id) = rule.property(name) else {
            return false;
        };
        let own = &self.rules[id];
        let free_text = own.kinds.contains(&Kind::String)
            && own.options.is_none()
            && own.format.is_none()
            && own.pattern.is_none();
        (field.is_null() || (field == "" && !free_text))
            && !rule.required.iter().any(|required| required == name)
            && !self.checker().accepts(id, field)
    }

    fn convert(&mut self, rule: &Rule, value: &mut Value, unpacked: &mut Unpacked) {
        let mut readings = rule
            .kinds
            .iter()
            .filter_map(|&kind| reading(kind, value, *unpacked));
        let Some((converted, how)) = readings.next() else {
            return;
        };
        if readings.any(|(other, _)| other != converted) {
            return;
        }
        if converted.as_number().is_some_and(number::is_unsafe) {
            self.exact.insert(json::text(&converted), Value::Null);
        }
        (*value, *unpacked) = (converted, how);
    }

    /// Repairs towards the one branch that the value can be made to fit.
    fn choose(&mut self, branches: &[RuleId], value: &mut Value, unpacked: Unpacked) {
        if branches.is_empty() || !self.pay(value) || self.checker().matches(branches, value, 1) > 0
        {
            return;
        }
        let intended = intended_branches(self.rules, branches, value);
        if let ([only], true) = (&intended[..], value.is_object()) {
            return self.repair(*only, value, unpacked);
        }
        let mut found = None;
        for &branch in branches {
            if !self.pay(value) {
                return;
            }
            let mut candidate = value.clone();
            self.repair(branch, &mut candidate, unpacked);
            if self.checker().accepts(branch, &candidate) {
                if found.as_ref().is_some_and(|other| *other != candidate) {
                    return;
                }
                found = Some(candidate);
            }
        }
        // A branch that ran out of fuel might have been a second reading.
        if let Some(candidate) = found.filter(|_| self.fuel > 0) {
            *value = candidate;
        }
    }
}

/// `value` read as `kind`, if that loses nothing.
fn reading(kind: Kind, value: &Value, unpacked: Unpacked) -> Option<(Value, Unpacked)> {
    let converted = match (kind, value) {
        (Kind::Boolean, Value::String(text)) => Value::Bool(text.parse().ok()?),
        (Kind::Integer, Value::String(text)) => {
            // "2.0" is whole. "2.0000000000000000001" would parse as if it were.
            let digits = match text.split_once('.') {
                Some((digits, zeros))
                    if !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0') =>
                {
                    digits
                }
                _ => text,
            };
            json::integer(digits.trim_ascii())
                .filter(|_| json::is_json(digits))?
                .into()
        }
        (Kind::Number, Value::String(text)) => {
            let is_integer_text = !text.contains(['.', 'e', 'E']);
            parse(text).filter(|n| n.is_number() && !(is_integer_text && may_be_rounded(n)))?
        }
        (Kind::String, Value::Number(n)) if is_safe_integer(n) => json::text(value).into(),
        (Kind::Array | Kind::Object, Value::String(text)) if looks_like_json(text) => {
            let parsed = parse(text).filter(|parsed| {
                !unpacked.parsed && kind.holds(parsed) && !may_be_rounded(parsed)
            })?;
            return Some((
                parsed,
                Unpacked {
                    parsed: true,
                    ..unpacked
                },
            ));
        }
        (Kind::Array, Value::Bool(_) | Value::Number(_) | Value::String(_))
            if !unpacked.wrapped && value != "" =>
        {
            return Some((
                vec![value.clone()].into(),
                Unpacked {
                    wrapped: true,
                    ..unpacked
                },
            ));
        }
        _ => return None,
    };
    Some((converted, unpacked))
}

fn is_safe_integer(n: &Number) -> bool {
    number::is_whole(n) && !number::is_unsafe(n)
}

fn looks_like_json(text: &str) -> bool {
    text.trim_ascii_start().starts_with(['[', '{'])
}

fn parse(text: &str) -> Option<Value> {
    let mut value = json::parse(text).ok()?;
    json::normalize(&mut value, json::DEEPEST).then_some(value)
}

fn may_be_rounded(value: &Value) -> bool {
    match value {
        Value::Number(n) => number::is_unsafe(n),
        Value::Array(items) => items.iter().any(may_be_rounded),
        Value::Object(fields) => fields.values().any(may_be_rounded),
        _ => false,
    }
}

/// Roughly the work of one pass over `value`.
fn weight(value: &Value) -> usize {
    1 + match value {
        Value::String(text) => text.len() / 8,
        Value::Array(items) => items.iter().map(weight).sum(),
        Value::Object(fields) => fields
            .iter()
            .map(|(name, field)| name.len() / 8 + weight(field))
            .sum(),
        _ => 0,
    }
}
