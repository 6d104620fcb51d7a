//! The rules that a `$ref` leads to.

use serde_json::Value;

use super::rule::{Rule, RuleId};

/// The part of `root` that `reference` points to. `Value::pointer` would add 2 kB to a page.
pub(super) fn follow<'a>(root: &'a Value, reference: &str) -> Option<&'a Value> {
    let mut steps = reference.split('/');
    if steps.next() != Some("#") {
        return None;
    }
    steps.try_fold(root, |schema, step| match schema {
        Value::Array(parts) => parts.get(step.parse::<usize>().ok()?),
        _ => schema.get(unescaped(step)?),
    })
}

/// A step of a JSON pointer has `~0` for `~` and `~1` for `/`.
fn unescaped(step: &str) -> Option<String> {
    let mut parts = step.split('~');
    let mut name = String::from(parts.next()?);
    for part in parts {
        let (character, rest) = match part.split_at_checked(1)? {
            ("0", rest) => ('~', rest),
            ("1", rest) => ('/', rest),
            _ => return None,
        };
        name.push(character);
        name += rest;
    }
    Some(name)
}

/// Marks `targets` as shared, and refuses references that would never come to an end.
pub(super) fn share(rules: &mut [Rule], targets: &[RuleId]) -> Result<(), String> {
    let mut heights = vec![None; rules.len()];
    for &target in targets {
        rules[target].shared = true;
        height(rules, target, MAX_HEIGHT, &mut heights).ok_or(
            "its schema has a \"$ref\" that leads back to itself, or through too many others",
        )?;
    }
    Ok(())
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
