//! A schema compiled for enforcement.

use std::{
    cmp::Ordering,
    ops::{Index, RangeInclusive},
};

use serde_json::{Number, Value};

use super::{Origin, format::Format, number, options::Options, pattern::Pattern};
use crate::json::View;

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
    pub(super) fn named(name: &Value) -> Option<Self> {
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

    pub(super) fn holds(self, value: &View) -> bool {
        match value {
            View::Null => self == Self::Null,
            View::Bool(_) => self == Self::Boolean,
            View::Number(n) => {
                self == Self::Number || (self == Self::Integer && number::is_whole(n))
            }
            View::String(_) => self == Self::String,
            View::Array(_) => self == Self::Array,
            View::Object(_) => self == Self::Object,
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

/// How many characters, items or fields there may be.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Count {
    pub(super) min: usize,
    pub(super) max: Option<usize>,
}

pub(super) struct Property {
    pub(super) name: String,
    pub(super) rule: RuleId,
    pub(super) is_required: bool,
}

#[derive(Default)]
pub(super) struct Rule {
    /// The schema `false`.
    pub(super) never: bool,
    /// Empty for any kind.
    pub(super) kinds: Vec<Kind>,
    /// The Rust type takes `null`, though the advertised type does not say so.
    pub(super) nullable: bool,
    pub(super) has_default: bool,
    pub(super) options: Option<Options>,
    pub(super) bounds: Vec<Bound>,
    pub(super) multiple_of: Option<Number>,
    /// The range of the Rust integer type, which serde enforces too.
    pub(super) type_range: Option<RangeInclusive<i128>>,
    pub(super) length: Count,
    pub(super) pattern: Option<Pattern>,
    pub(super) format: Option<Format>,
    /// What the JSON inside a string must pass.
    pub(super) content: Option<RuleId>,
    pub(super) prefix_items: Vec<RuleId>,
    pub(super) items: Option<RuleId>,
    pub(super) item_count: Count,
    pub(super) unique_items: bool,
    /// Sorted by name.
    pub(super) properties: Vec<Property>,
    pub(super) pattern_properties: Vec<(Pattern, RuleId)>,
    pub(super) additional: Option<RuleId>,
    /// Only we refuse unknown keys. The Rust type would skip them.
    pub(super) skips_unknown: bool,
    pub(super) property_names: Option<RuleId>,
    pub(super) field_count: Count,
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
    pub(super) fn takes_kind_of(&self, value: &View) -> bool {
        match self.kinds[..] {
            [] => true,
            [only] => only.holds(value),
            _ => self.kinds.iter().any(|kind| kind.holds(value)),
        }
    }

    pub(super) fn property(&self, name: &str) -> Option<&Property> {
        // Most objects have a few fields, and telling unequal names apart is quicker than ordering them.
        if self.properties.len() <= 16 {
            return self.properties.iter().find(|known| known.name == name);
        }
        let place = self
            .properties
            .binary_search_by(|known| known.name.as_str().cmp(name));
        self.properties.get(place.ok()?)
    }

    /// The rules of the `patternProperties` that `name` matches.
    pub(super) fn pattern_rules(&self, name: &str) -> impl Iterator<Item = RuleId> {
        self.pattern_properties
            .iter()
            .filter(|(pattern, _)| pattern.is_match(name))
            .map(|(_, id)| *id)
    }

    /// The rule for a field that is not one of the `properties`, unless a pattern claims it.
    pub(super) fn additional_rule(&self, name: &str) -> Option<RuleId> {
        self.additional
            .filter(|_| self.pattern_rules(name).next().is_none())
    }

    pub(super) fn has_combinators(&self) -> bool {
        let branches = self.all_of.len() + self.any_of.len() + self.one_of.len();
        branches > 0 || self.not.is_some()
    }

    pub(super) fn item_rule(&self, index: usize) -> Option<RuleId> {
        self.prefix_items.get(index).copied().or(self.items)
    }
}

pub(super) struct Rules {
    pub(super) all: Vec<Rule>,
    pub(super) origin: Origin,
}

impl Rules {
    pub(super) const ROOT: RuleId = 0;
}

impl Index<RuleId> for Rules {
    type Output = Rule;

    fn index(&self, id: RuleId) -> &Rule {
        &self.all[id]
    }
}
