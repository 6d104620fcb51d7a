//! Keeping what the user has entered out of a page's messages.

use serde_json::Value;

use super::asked::Asked;
use crate::{
    forms::reading::{Kind, Reading},
    json::plain_text,
};

/// Anything shorter is part of too many words.
const SHORTEST: usize = 3;

/// The contents of the fields and controls that the agent did not fill, at one moment.
pub(crate) struct UsersValues(Vec<String>);

impl UsersValues {
    pub(crate) fn of(reading: &Reading, asked: &Asked) -> Self {
        let mut values = Self(Vec::new());
        let mut controls: Vec<_> = reading.withheld.iter().collect();
        for field in &reading.fields {
            if asked.names(&field.name) {
                continue;
            }
            controls.extend(&field.controls);
            if matches!(field.kind, Kind::Bound(_)) {
                values.add(&field.value());
            }
        }
        for control in controls {
            if !control.is_toggle() {
                values.add(&control.value().into());
            }
        }
        values
    }

    fn add(&mut self, value: &Value) {
        match value {
            Value::Array(items) => items.iter().for_each(|item| self.add(item)),
            Value::Object(members) => members.values().for_each(|member| self.add(member)),
            Value::Null | Value::Bool(_) => {}
            _ => self.0.push(plain_text(value).trim().into()),
        }
    }

    /// All are looked for in the whole text, as cutting one could break up another around it.
    pub(crate) fn cut_from(&self, text: &str) -> String {
        let mut is_users = vec![false; text.len()];
        for value in self.0.iter().filter(|value| value.len() >= SHORTEST) {
            for (start, _) in text.match_indices(value.as_str()) {
                is_users[start..start + value.len()].fill(true);
            }
        }
        let mut cut = String::new();
        for (at, character) in text.char_indices() {
            if !is_users[at] {
                cut.push(character);
            } else if at == 0 || !is_users[at - 1] {
                cut.push('…');
            }
        }
        cut
    }
}
