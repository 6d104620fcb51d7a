//! Keeping what the user has entered out of a page's messages.

use serde_json::Value;

use super::{
    asked::Asked,
    quotes::{Secret, Words},
};
use crate::{
    forms::reading::{Kind, Reading},
    json::plain_text,
};

/// The contents of the fields and controls that the agent did not fill, at one moment.
pub(crate) struct UsersValues {
    users: Vec<Secret>,
    /// What the agent sent stays whole, as a gap in it would show what the user typed.
    agents: Vec<String>,
}

impl UsersValues {
    pub(crate) fn of(reading: &Reading, asked: &Asked) -> Self {
        let (mut users, mut agents) = (Vec::new(), Vec::new());
        let mut controls: Vec<_> = reading.withheld.iter().collect();
        for field in &reading.fields {
            if let Some(value) = asked.value(&field.name) {
                add_texts(value, &mut agents);
                continue;
            }
            controls.extend(&field.controls);
            if matches!(field.kind, Kind::Bound(_)) {
                add_texts(&field.value(), &mut users);
            }
        }
        for control in controls {
            if !control.is_toggle() {
                add_texts(&control.value().into(), &mut users);
            }
        }
        let users = users.into_iter().map(Secret::new).collect();
        Self { users, agents }
    }

    pub(crate) fn cut_from(&self, text: &str) -> String {
        Words::of(text).without(&self.users, &self.agents)
    }
}

fn add_texts(value: &Value, texts: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| add_texts(item, texts)),
        Value::Object(members) => members.values().for_each(|item| add_texts(item, texts)),
        Value::Null | Value::Bool(_) => {}
        _ => texts.push(plain_text(value).trim().into()),
    }
}
