//! Turns a JSON Schema into rules, and refuses whatever cannot be enforced.

use std::{cmp::Ordering, ops::RangeInclusive};

use serde_json::Value;

use super::{
    Origin, advised,
    format::Format,
    marks,
    options::Options,
    pattern::Pattern,
    quote, references,
    rule::{Bound, Kind, Property, Rule, RuleId, Rules},
};
use crate::json::each;

/// Keywords that restrict nothing.
const ANNOTATIONS: [&str; 15] = [
    "$comment",
    "$defs",
    "$schema",
    "contentEncoding",
    "contentMediaType",
    "definitions",
    "deprecated",
    "description",
    "discriminator",
    "example",
    "examples",
    "id",
    "readOnly",
    "title",
    "writeOnly",
];

impl Rules {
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
        if origin != Origin::Derived {
            references::share(&mut rules, &compiler.targets)?;
        }
        Ok(Self { all: rules, origin })
    }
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
        let target = references::follow(self.root, reference)?;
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

    fn pattern(&self, source: &str) -> Option<Pattern> {
        match self.origin {
            Origin::Form => Pattern::of_control(source),
            _ => Pattern::portable(source),
        }
    }

    fn rule(&mut self, schema: &'a Value) -> Result<Rule, String> {
        let mut rule = Rule::default();
        match schema {
            Value::Bool(allowed) => rule.never = !allowed,
            Value::Object(keywords) => {
                for (keyword, value) in keywords {
                    self.keyword(&mut rule, keyword, value, schema)
                        .ok_or_else(|| refusal(keyword, value))?;
                }
            }
            other => {
                return Err(format!(
                    "its schema has {} where a schema belongs",
                    quote(other)
                ));
            }
        }
        for property in &mut rule.properties {
            property.is_required = rule.required.contains(&property.name);
        }
        Ok(rule)
    }

    /// Adds one keyword of `schema` to `rule`. `None` if it is unknown or malformed.
    fn keyword(
        &mut self,
        rule: &mut Rule,
        keyword: &str,
        value: &'a Value,
        schema: &Value,
    ) -> Option<()> {
        let count = || Some(usize::try_from(value.as_u64()?).unwrap_or(usize::MAX));
        let bound = |side, inclusive| {
            Some(Bound {
                limit: value.as_number()?.clone(),
                side,
                inclusive,
            })
        };
        let derived = self.origin == Origin::Derived;
        match keyword {
            "type" => {
                for name in each(value) {
                    rule.kinds.push(Kind::named(name)?);
                }
            }
            "enum" | "const" => rule.options = Some(Options::of(schema)?),
            "minimum" => rule.bounds.push(bound(Ordering::Greater, true)?),
            "exclusiveMinimum" => rule.bounds.push(bound(Ordering::Greater, false)?),
            "maximum" => rule.bounds.push(bound(Ordering::Less, true)?),
            "exclusiveMaximum" => rule.bounds.push(bound(Ordering::Less, false)?),
            "multipleOf" => {
                let step = value.as_number().filter(|step| step.as_f64() > Some(0.0))?;
                rule.multiple_of = Some(step.clone());
            }
            "minLength" => rule.length.min = count()?,
            "maxLength" => rule.length.max = Some(count()?),
            "pattern" => rule.pattern = Some(self.pattern(value.as_str()?)?),
            // zod's own pattern says whether the offset and the seconds are needed.
            "format" if value == "date-time" && schema.get("pattern").is_some() => {}
            "format" => {
                let name = value.as_str()?;
                rule.type_range = integer_range(name);
                let is_parsed = derived && schema["type"] == "string";
                rule.format = Format::named(name).or(is_parsed.then_some(Format::Parsed));
            }
            "contentSchema" if !derived && schema["contentMediaType"] == "application/json" => {
                rule.content = Some(self.add(value));
            }
            "prefixItems" => rule.prefix_items = self.add_all(value)?,
            // A tuple, as draft 7 writes it.
            "items" if !derived && value.is_array() && schema.get("prefixItems").is_none() => {
                rule.prefix_items = value
                    .as_array()?
                    .iter()
                    .map(|item| self.add(item))
                    .collect();
            }
            "additionalItems" if !derived && schema["items"].is_array() => {
                rule.items = Some(self.add(value))
            }
            "items" => rule.items = Some(self.add(value)),
            "minItems" => rule.item_count.min = count()?,
            "maxItems" => rule.item_count.max = Some(count()?),
            "uniqueItems" => rule.unique_items = value.as_bool()?,
            "properties" => self.properties(rule, value)?,
            "patternProperties" => {
                for (pattern, schema) in value.as_object()? {
                    rule.pattern_properties
                        .push((self.pattern(pattern)?, self.add(schema)));
                }
            }
            "additionalProperties" => rule.additional = Some(self.add(value)),
            "propertyNames" => rule.property_names = Some(self.add(value)),
            "minProperties" => rule.field_count.min = count()?,
            "maxProperties" => rule.field_count.max = Some(count()?),
            "required" => {
                for name in value.as_array()? {
                    rule.required.push(name.as_str()?.into());
                }
            }
            "allOf" => rule.all_of.append(&mut self.add_all(value)?),
            "$ref" if !derived => rule.all_of.push(self.resolve(value.as_str()?)?),
            "anyOf" => rule.any_of = self.add_all(value)?,
            "oneOf" => rule.one_of = self.add_all(value)?,
            "not" => rule.not = Some(self.add(value)),
            "default" => rule.has_default = true,
            marks::NULLABLE if derived => rule.nullable = true,
            marks::SKIPS_UNKNOWN if derived => rule.skips_unknown = true,
            // Below the root it would change what a `$ref` means.
            "$id" if std::ptr::eq(schema, self.root) => {}
            _ => {
                return (ANNOTATIONS.contains(&keyword) || keyword.starts_with("x-")).then_some(());
            }
        }
        Some(())
    }

    fn properties(&mut self, rule: &mut Rule, schemas: &'a Value) -> Option<()> {
        for (name, schema) in schemas.as_object()? {
            let at = rule.properties.partition_point(|known| known.name < *name);
            let property = Property {
                name: name.clone(),
                rule: self.add(schema),
                is_required: false,
            };
            rule.properties.insert(at, property);
        }
        Some(())
    }
}

fn refusal(keyword: &str, value: &Value) -> String {
    let cause = format!(
        "its schema has \"{keyword}\": {}, which cannot be enforced",
        quote(value)
    );
    if !keyword.starts_with("pattern") {
        return cause;
    }
    advised(
        &cause,
        "write it as JavaScript does, without flags, look-behind or back-references",
    )
}

/// The range of the integer type that schemars names with `format`.
fn integer_range(format: &str) -> Option<RangeInclusive<i128>> {
    let (min, max): (i64, u64) = match format {
        "int8" => (i8::MIN.into(), i8::MAX as u64),
        "int16" => (i16::MIN.into(), i16::MAX as u64),
        "int32" => (i32::MIN.into(), i32::MAX as u64),
        "int64" => (i64::MIN, i64::MAX as u64),
        "int" => (isize::MIN as i64, isize::MAX as u64),
        "uint8" => (0, u8::MAX.into()),
        "uint16" => (0, u16::MAX.into()),
        "uint32" => (0, u32::MAX.into()),
        "uint64" | "uint128" => (0, u64::MAX),
        "uint" => (0, usize::MAX as u64),
        _ => return None,
    };
    Some(min.into()..=max.into())
}
