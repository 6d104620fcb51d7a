//! Keeping what the user has entered out of a page's messages.

use super::asked::Asked;
use crate::forms::reading::{Kind, Reading};

/// The contents of the fields and controls that the agent did not fill, at one moment.
pub(crate) struct UsersValues(Vec<String>);

impl UsersValues {
    pub(crate) fn of(reading: &Reading, asked: &Asked) -> Self {
        let others = || {
            reading
                .fields
                .iter()
                .filter(|field| !asked.names(&field.name))
        };
        let controls = others()
            .flat_map(|field| &field.controls)
            .chain(&reading.withheld);
        let typed = controls
            .filter(|control| !control.is_toggle())
            .map(|control| control.value());
        let bound = others().filter(|field| matches!(field.kind, Kind::Bound(_)));
        let bound = bound.filter_map(|field| field.value().as_str().map(String::from));
        Self(typed.chain(bound).collect())
    }

    pub(crate) fn cut_from(&self, mut text: String) -> String {
        // Anything shorter is part of too many words.
        for value in self
            .0
            .iter()
            .map(|value| value.trim())
            .filter(|value| value.len() > 2)
        {
            text = text.replace(value, "…");
        }
        text
    }
}
