//! Reads a value of the wrong kind as the right one, where that loses nothing.

use super::{number, rule::Kind};
use crate::json::{self, DEEPEST, Node, Tape, View};

/// What has been done on the way to a value. Each is done once, so that repair ends.
#[derive(Clone, Copy, Default)]
pub(super) struct Unpacked {
    parsed: bool,
    wrapped: bool,
}

/// The JSON of `value` read as `kind`. It notes in `unpacked` what that took.
pub(super) fn reading(kind: Kind, value: Node, unpacked: &mut Unpacked) -> Option<String> {
    match (kind, value.view()) {
        (Kind::Boolean, View::String(text)) => {
            let word = ["true", "false"]
                .into_iter()
                .find(|word| word.eq_ignore_ascii_case(text));
            word.map(Into::into)
        }
        (Kind::Integer, View::String(text)) => integer(text),
        (Kind::Number, View::String(text)) => {
            let tape = parse(kind, text)?;
            let is_rounded = !text.contains(['.', 'e', 'E']) && may_be_rounded(tape.root());
            (!is_rounded).then(|| tape.root().to_text())
        }
        (Kind::String, View::Number(n)) if number::is_whole(&n) && !number::is_unsafe(&n) => {
            Some(format!("\"{n}\""))
        }
        (Kind::Array | Kind::Object, View::String(text)) if looks_like_json(text) => {
            if std::mem::replace(&mut unpacked.parsed, true) {
                return None;
            }
            let tape = parse(kind, text)?;
            let is_lossless = !may_be_rounded(tape.root()) && tape.repeated_key().is_none();
            is_lossless.then(|| tape.root().to_text())
        }
        (Kind::Array, View::String("" | "null")) => None,
        (Kind::Array, View::Bool(_) | View::Number(_) | View::String(_)) if !unpacked.wrapped => {
            unpacked.wrapped = true;
            Some(format!("[{}]", value.to_text()))
        }
        _ => None,
    }
}

fn integer(text: &str) -> Option<String> {
    // "2.0" is whole. "2.0000000000000000001" would parse as if it were.
    let is_zeros = |zeros: &str| !zeros.is_empty() && zeros.bytes().all(|byte| byte == b'0');
    let digits = match text.split_once('.') {
        Some((digits, zeros)) if is_zeros(zeros) => digits,
        _ => text,
    };
    json::integer(digits.trim_ascii())?;
    Some(parse(Kind::Integer, digits)?.root().to_text())
}

fn looks_like_json(text: &str) -> bool {
    text.trim_ascii_start().starts_with(['[', '{'])
}

fn parse(kind: Kind, text: &str) -> Option<Tape> {
    let tape = Tape::read(text.into(), DEEPEST).ok()?;
    kind.holds(&tape.root().view()).then_some(tape)
}

pub(super) fn may_be_rounded(value: Node) -> bool {
    value
        .descendants()
        .any(|node| matches!(node.view(), View::Number(n) if number::is_unsafe(&n)))
}
