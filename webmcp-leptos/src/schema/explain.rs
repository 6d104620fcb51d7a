//! The wording of input errors. Each says where, what is allowed, and stays short.

use std::{fmt, ops::ControlFlow};

use serde_json::Value;

use super::rule::{Kind, Rule, RuleId, Rules};
use crate::json;

const MAX_FAULTS: usize = 10;
const MAX_BYTES: usize = 2000;
const HEADING: &str = "Invalid input. Nothing was run.";
const MORE: &str = "\n- and more";

/// Where a value sits in the input, such as `items[2].sku`.
pub(super) enum Path<'a> {
    Root,
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Root => f.write_str("input"),
            Self::Field(Self::Root, name) => f.write_str(&shorten(name, 60)),
            Self::Field(parent, name) => write!(f, "{parent}.{}", shorten(name, 60)),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// A bounded list of what is wrong with an input.
#[derive(Default)]
pub(crate) struct Faults {
    lines: String,
    count: usize,
}

impl Faults {
    /// `Break` when the list is full.
    pub(crate) fn add(&mut self, path: &str, problem: &str) -> ControlFlow<()> {
        let line = format!("\n- {}: {}", shorten(path, 200), shorten(problem, 1000));
        self.count += 1;
        if self.count > MAX_FAULTS
            || HEADING.len() + self.lines.len() + line.len() + MORE.len() > MAX_BYTES
        {
            self.count = MAX_FAULTS + 1;
            return ControlFlow::Break(());
        }
        self.lines += &line;
        ControlFlow::Continue(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub(crate) fn finish(self) -> String {
        format!(
            "{HEADING}{}{}",
            self.lines,
            if self.count > MAX_FAULTS { MORE } else { "" }
        )
    }
}

fn shorten(text: &str, bytes: usize) -> String {
    match text.get(..text.floor_char_boundary(bytes)) {
        Some(start) if start.len() < text.len() => format!("{start}…"),
        _ => text.into(),
    }
}

/// Why a tool cannot be defined. Only debug builds spend bytes on what to write instead.
pub(crate) fn advised(cause: &str, advice: &str) -> String {
    if cfg!(debug_assertions) {
        format!("{cause}; {advice}")
    } else {
        cause.into()
    }
}

/// The start of a value, as JSON.
pub(crate) fn quote(value: &Value) -> String {
    shorten(&json::text(value), 80)
}

/// Joins as many entries as fit a message, and counts the rest.
fn list(entries: &mut dyn ExactSizeIterator<Item = String>, separator: &str) -> String {
    let mut text = entries.next().unwrap_or_default();
    while text.len() < 600 {
        let Some(entry) = entries.next() else {
            return text;
        };
        text += separator;
        text += &entry;
    }
    match entries.len() {
        0 => text,
        rest => format!("{text} and {rest} more"),
    }
}

pub(super) fn only_value(rule: &Rule) -> Option<&Value> {
    match rule.options.as_ref()?.values.as_slice() {
        [value] => Some(value),
        _ => None,
    }
}

/// The rule that says what `id` is, when `id` only points elsewhere.
pub(super) fn through_reference(rules: &Rules, id: RuleId) -> &Rule {
    let mut rule = &rules[id];
    while let ([], [target]) = (&rule.kinds[..], &rule.all_of[..]) {
        rule = &rules[*target];
    }
    rule
}

pub(super) fn either(rules: &Rules, branches: &[RuleId]) -> String {
    list(
        &mut branches
            .iter()
            .map(|&id| outline(rules, through_reference(rules, id))),
        "; or ",
    )
}

/// What a rule wants, as it would follow "must be".
pub(super) fn expectation(rules: &Rules, id: RuleId) -> String {
    let rule = if rules[id].options.is_some() {
        &rules[id]
    } else {
        through_reference(rules, id)
    };
    let branches = if rule.any_of.is_empty() {
        &rule.one_of
    } else {
        &rule.any_of
    };
    if rule.kinds.is_empty() && rule.options.is_none() && !branches.is_empty() {
        return either(rules, branches);
    }
    outline(rules, rule)
}

fn outline(rules: &Rules, rule: &Rule) -> String {
    match rule
        .options
        .as_ref()
        .map(|options| options.values.as_slice())
    {
        Some([]) => return "left out (it has no choices at present)".into(),
        Some([value]) => return quote(value),
        Some(values) => return format!("one of {}", list(&mut values.iter().map(quote), ", ")),
        None if rule.kinds.is_empty() => return "a value that fits the schema".into(),
        None => {}
    }
    let field = |name: &String| match rule.property(name).and_then(|id| only_value(&rules[id])) {
        Some(tag) => format!("{name} = {}", quote(tag)),
        None => name.clone(),
    };
    let kind = |kind: &Kind| match kind {
        Kind::Null => "null".into(),
        Kind::Boolean => "true or false".into(),
        Kind::Integer => "a whole number".into(),
        Kind::Number => "a number".into(),
        Kind::String => "a string".into(),
        Kind::Array => "an array".into(),
        Kind::Object if rule.required.is_empty() => "an object".into(),
        Kind::Object => format!(
            "an object with {}",
            list(&mut rule.required.iter().map(field), ", ")
        ),
    };
    list(&mut rule.kinds.iter().map(kind), " or ")
}

pub(super) fn unknown_field(rule: &Rule, name: &str) -> String {
    if let Some((pattern, _)) = rule.pattern_properties.first() {
        return format!("is not a valid key; keys must match {}", pattern.source);
    }
    if rule.properties.is_empty() {
        return "is not a field; there are none".into();
    }
    let sent = shorten(name, 60).to_ascii_lowercase();
    let guess = rule
        .properties
        .iter()
        .map(|(known, _)| {
            (
                strsim::levenshtein(&sent, &known.to_ascii_lowercase()),
                known,
            )
        })
        .filter(|(distance, known)| distance * 2 <= known.len().max(sent.len()))
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| format!(" Did you mean \"{known}\"?"))
        .unwrap_or_default();
    let known = list(
        &mut rule.properties.iter().map(|(known, _)| known.clone()),
        ", ",
    );
    format!("is not a field.{guess} The fields are {known}")
}
