//! A schema compiled for enforcement. Compiling refuses whatever cannot be enforced.

use std::{cmp::Ordering, ops::Index};

use serde_json::{Map, Number, Value};

use super::{
    Origin,
    format::Format,
    number,
    text::{self, Pattern},
};
use crate::json;

pub(super) type RuleId = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Null,
    Boolean,
    Integer,
    Number,
    String,
    Array,
    Object,
}

impl Kind {
    fn named(name: &Value) -> Option<Self> {
        Some(match name.as_str()? {
            "null" => Self::Null,
            "boolean" => Self::Boolean,
            "integer" => Self::Integer,
            "number" => Self::Number,
            "string" => Self::String,
            "array" => Self::Array,
            "object" => Self::Object,
            _ => return None,
        })
    }

    pub(super) fn holds(self, value: &Value) -> bool {
        match value {
            Value::Null => self == Self::Null,
            Value::Bool(_) => self == Self::Boolean,
            Value::Number(n) => {
                self == Self::Number || (self == Self::Integer && number::is_whole(n))
            }
            Value::String(_) => self == Self::String,
            Value::Array(_) => self == Self::Array,
            Value::Object(_) => self == Self::Object,
        }
    }
}

/// One of the four numeric bounds.
pub(super) struct Bound {
    pub(super) limit: Number,
    /// The side of the limit that a number must be on.
    pub(super) side: Ordering,
    pub(super) inclusive: bool,
}

/// The values of an `enum` or a `const`.
pub(super) struct Options {
    pub(super) values: Vec<Value>,
    identities: Map<String, Value>,
    /// Each string by its lower case, or null where two strings share one.
    by_lower_case: Map<String, Value>,
}

impl Options {
    fn new(values: Vec<Value>) -> Self {
        let (mut identities, mut by_lower_case) = (Map::new(), Map::new());
        for value in &values {
            let is_new = identities.insert(identity(value), Value::Null).is_none();
            if let Some(lower) = value.as_str().filter(|_| is_new).map(text::lower_case) {
                let only = if by_lower_case.contains_key(&lower) {
                    Value::Null
                } else {
                    value.clone()
                };
                by_lower_case.insert(lower, only);
            }
        }
        Self {
            values,
            identities,
            by_lower_case,
        }
    }

    /// The one option that differs from `value` only in letter case.
    pub(super) fn in_any_case(&self, value: &Value) -> Option<&Value> {
        self.by_lower_case
            .get(&text::lower_case(value.as_str()?))
            .filter(|only| !only.is_null())
    }

    pub(super) fn contains(&self, value: &Value) -> bool {
        // A few comparisons cost less than writing the value out.
        if self.values.len() <= 16 {
            self.values.contains(value)
        } else {
            self.identities.contains_key(&identity(value))
        }
    }
}

/// Text that two values share only if they are equal.
pub(super) fn identity(value: &Value) -> String {
    if !value.is_object() && !value.is_array() {
        return json::text(value);
    }
    // Another crate may have turned on serde_json's `preserve_order`.
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    json::text(&sorted)
}

#[derive(Default)]
pub(super) struct Rule {
    /// The schema `false`.
    pub(super) never: bool,
    /// Empty for any kind.
    pub(super) kinds: Vec<Kind>,
    /// The Rust type takes `null`, though the advertised type does not say so.
    pub(super) nullable: bool,
    pub(super) options: Option<Options>,
    pub(super) bounds: Vec<Bound>,
    pub(super) multiple_of: Option<Number>,
    pub(super) min_length: usize,
    pub(super) max_length: Option<usize>,
    pub(super) pattern: Option<Pattern>,
    pub(super) format: Option<Format>,
    pub(super) prefix_items: Vec<RuleId>,
    pub(super) items: Option<RuleId>,
    pub(super) min_items: usize,
    pub(super) max_items: Option<usize>,
    pub(super) unique_items: bool,
    /// Sorted by name.
    pub(super) properties: Vec<(String, RuleId)>,
    pub(super) pattern_properties: Vec<(Pattern, RuleId)>,
    pub(super) additional: Option<RuleId>,
    pub(super) required: Vec<String>,
    /// `allOf`, and the target of `$ref`.
    pub(super) all_of: Vec<RuleId>,
    pub(super) any_of: Vec<RuleId>,
    pub(super) one_of: Vec<RuleId>,
    pub(super) not: Option<RuleId>,
    /// The target of a `$ref`, which may meet one value by many routes.
    pub(super) shared: bool,
}

impl Rule {
    pub(super) fn takes_kind_of(&self, value: &Value) -> bool {
        self.kinds.is_empty() || self.kinds.iter().any(|kind| kind.holds(value))
    }

    pub(super) fn property(&self, name: &str) -> Option<RuleId> {
        let at = self
            .properties
            .binary_search_by(|(known, _)| known.as_str().cmp(name))
            .ok()?;
        Some(self.properties[at].1)
    }

    /// The rules that the field `name` must pass.
    pub(super) fn field_rules(&self, name: &str) -> impl Iterator<Item = RuleId> {
        let is_by_pattern = || {
            self.pattern_properties
                .iter()
                .any(|(pattern, _)| pattern.is_match(name))
        };
        let own = self
            .property(name)
            .or_else(|| self.additional.filter(|_| !is_by_pattern()));
        own.into_iter().chain(
            self.pattern_properties
                .iter()
                .filter(|(pattern, _)| pattern.is_match(name))
                .map(|(_, id)| *id),
        )
    }

    pub(super) fn item_rule(&self, index: usize) -> Option<RuleId> {
        self.prefix_items.get(index).copied().or(self.items)
    }
}

pub(super) struct Rules(Vec<Rule>);

impl Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.0[id]
    }
}

impl Rules {
    pub(super) const ROOT: RuleId = 0;

    pub(super) fn compile(root: &Value, origin: Origin) -> Result<Self, String> {
        let mut compiler = Compiler {
            root,
            origin,
            schemas: vec![root],
            targets: vec![Self::ROOT],
        };
        let mut rules = Vec::new();
        while let Some(schema) = compiler.schemas.get(rules.len()) {
            rules.push(compiler.rule(schema)?);
        }
        let mut heights = vec![None; rules.len()];
        for &target in &compiler.targets {
            rules[target].shared = true;
            height(&rules, target, MAX_HEIGHT, &mut heights).ok_or(
                "its schema has a \"$ref\" that leads back to itself, or through too many others",
            )?;
        }
        Ok(Self(rules))
    }
}

/// Bounds the validator's recursion per level of input.
const MAX_HEIGHT: usize = 16;

/// How many rules deep `id` applies to one and the same value, unless that exceeds `room`.
fn height(rules: &[Rule], id: RuleId, room: usize, known: &mut [Option<usize>]) -> Option<usize> {
    if let Some(height) = known[id] {
        return (height <= room).then_some(height);
    }
    let rule = &rules[id];
    let mut tallest = 0;
    for &next in [
        &rule.all_of,
        &rule.any_of,
        &rule.one_of,
        rule.not.as_slice(),
    ]
    .into_iter()
    .flatten()
    {
        tallest = tallest.max(1 + height(rules, next, room.checked_sub(1)?, known)?);
    }
    known[id] = Some(tallest);
    Some(tallest)
}

struct Compiler<'a> {
    root: &'a Value,
    origin: Origin,
    /// The schema of each rule, by id. Those past the compiled ones are the work list.
    schemas: Vec<&'a Value>,
    targets: Vec<RuleId>,
}

impl<'a> Compiler<'a> {
    fn add(&mut self, schema: &'a Value) -> RuleId {
        self.schemas.push(schema);
        self.schemas.len() - 1
    }

    fn add_all(&mut self, list: &'a Value) -> Option<Vec<RuleId>> {
        let list = list.as_array().filter(|list| !list.is_empty())?;
        Some(list.iter().map(|schema| self.add(schema)).collect())
    }

    fn resolve(&mut self, reference: &str) -> Option<RuleId> {
        let target = self.root.pointer(reference.strip_prefix('#')?)?;
        if let Some(&id) = self
            .targets
            .iter()
            .find(|&&id| std::ptr::eq(self.schemas[id], target))
        {
            return Some(id);
        }
        let id = self.add(target);
        self.targets.push(id);
        Some(id)
    }

    fn rule(&mut self, schema: &'a Value) -> Result<Rule, String> {
        let mut rule = Rule::default();
        match schema {
            Value::Bool(allowed) => rule.never = !allowed,
            Value::Object(keywords) => {
                for (keyword, value) in keywords {
                    if self.keyword(&mut rule, keyword, value).is_none() {
                        return Err(format!(
                            "its schema has \"{keyword}\": {}, which cannot be enforced",
                            super::quote(value)
                        ));
                    }
                }
            }
            other => {
                return Err(format!(
                    "its schema has {} where a schema belongs",
                    super::quote(other)
                ));
            }
        }
        Ok(rule)
    }

    /// Adds one keyword to `rule`. `None` if it is unknown or malformed.
    fn keyword(&mut self, rule: &mut Rule, keyword: &str, value: &'a Value) -> Option<()> {
        let count = || {
            value
                .as_u64()
                .map(|n| usize::try_from(n).unwrap_or(usize::MAX))
        };
        let bound = |side, inclusive| {
            Some(Bound {
                limit: value.as_number()?.clone(),
                side,
                inclusive,
            })
        };
        let derived = self.origin != Origin::Explicit;
        match keyword {
            "type" => {
                for name in value
                    .as_array()
                    .map_or(std::slice::from_ref(value), Vec::as_slice)
                {
                    rule.kinds.push(Kind::named(name)?);
                }
            }
            "enum" | "const" => {
                let mut values = if keyword == "enum" {
                    value.as_array()?.clone()
                } else {
                    vec![value.clone()]
                };
                values.retain(|value| {
                    rule.options
                        .as_ref()
                        .is_none_or(|other| other.contains(value))
                });
                rule.options = Some(Options::new(values));
            }
            "minimum" => rule.bounds.push(bound(Ordering::Greater, true)?),
            "exclusiveMinimum" => rule.bounds.push(bound(Ordering::Greater, false)?),
            "maximum" => rule.bounds.push(bound(Ordering::Less, true)?),
            "exclusiveMaximum" => rule.bounds.push(bound(Ordering::Less, false)?),
            "multipleOf" => {
                rule.multiple_of = Some(
                    value
                        .as_number()
                        .filter(|n| n.as_f64() > Some(0.0))?
                        .clone(),
                )
            }
            "minLength" => rule.min_length = count()?,
            "maxLength" => rule.max_length = Some(count()?),
            "pattern" => rule.pattern = Some(Pattern::new(value.as_str()?)?),
            "format" => {
                rule.format = Format::named(value.as_str()?).or(derived.then_some(Format::Parsed))
            }
            "prefixItems" => rule.prefix_items = self.add_all(value)?,
            "items" => rule.items = Some(self.add(value)),
            "minItems" => rule.min_items = count()?,
            "maxItems" => rule.max_items = Some(count()?),
            "uniqueItems" => rule.unique_items = value.as_bool()?,
            "properties" => {
                for (name, schema) in value.as_object()? {
                    let at = rule.properties.partition_point(|(known, _)| known < name);
                    rule.properties.insert(at, (name.clone(), self.add(schema)));
                }
            }
            "patternProperties" => {
                for (pattern, schema) in value.as_object()? {
                    rule.pattern_properties
                        .push((Pattern::new(pattern)?, self.add(schema)));
                }
            }
            "additionalProperties" => rule.additional = Some(self.add(value)),
            "required" => {
                for name in value.as_array()? {
                    rule.required.push(name.as_str()?.into());
                }
            }
            "allOf" => rule.all_of.append(&mut self.add_all(value)?),
            "$ref" => rule.all_of.push(self.resolve(value.as_str()?)?),
            "anyOf" => rule.any_of = self.add_all(value)?,
            "oneOf" => rule.one_of = self.add_all(value)?,
            "not" => rule.not = Some(self.add(value)),
            "nullable" if derived => rule.nullable = true,
            "title" | "description" | "default" | "examples" | "deprecated" | "readOnly"
            | "writeOnly" | "$comment" | "$schema" | "$defs" | "definitions"
            | "contentEncoding" | "contentMediaType" => {}
            // Below the root it would change what a `$ref` means.
            "$id"
                if self
                    .root
                    .get(keyword)
                    .is_some_and(|id| std::ptr::eq(id, value)) => {}
            _ => return keyword.starts_with("x-").then_some(()),
        }
        Some(())
    }
}
