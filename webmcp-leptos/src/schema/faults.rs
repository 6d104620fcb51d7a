//! The list of what is wrong with an input. Each entry says where, and the list stays short.

use std::{fmt, ops::ControlFlow};

use serde_json::Value;

use crate::json::{self, Node};

const QUOTED_BYTES: usize = 80;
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

pub(super) fn shorten(text: &str, bytes: usize) -> String {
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
    shorten(&json::text(value), QUOTED_BYTES)
}

/// The start of a part of the input, as JSON.
pub(super) fn excerpt(node: Node) -> String {
    shorten(&node.start_of_text(QUOTED_BYTES), QUOTED_BYTES)
}

/// Joins as many entries as fit a message, and counts the rest.
pub(super) fn list(entries: &mut dyn ExactSizeIterator<Item = String>, separator: &str) -> String {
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
