//! Says what a rule wants.

use serde_json::Value;

use super::{
    faults::{list, quote, shorten},
    rule::{Kind, Property, Rule, RuleId, Rules},
};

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
    if let Some(options) = &rule.options {
        return options.expectation();
    }
    if rule.kinds.is_empty() {
        return "a value that fits the schema".into();
    }
    let field = |name: &String| match rule
        .property(name)
        .and_then(|own| only_value(&rules[own.rule]))
    {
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
        .map(|Property { name: known, .. }| {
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
        &mut rule.properties.iter().map(|known| known.name.clone()),
        ", ",
    );
    format!("is not a field.{guess} The fields are {known}")
}
