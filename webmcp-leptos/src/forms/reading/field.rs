//! One field of a tool's input: the controls that share a name, or a signal.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::{
    constraints,
    control::Control,
    labels::Labels,
    picks::{Pick, choices_of},
};
use crate::{
    forms::{binding::Binding, node::is},
    json::{each, plain_text},
    schema::Choice,
};

pub(crate) enum Kind {
    /// One value per control: a list if there are several.
    Values,
    Checkbox,
    /// Radios, or a select.
    OneOf,
    /// Checkboxes, or a multiple select.
    SomeOf,
    Files,
    Bound(Arc<Binding>),
}

pub(crate) struct Field {
    /// What the app calls it.
    pub(crate) name: String,
    /// What the agent calls it.
    pub(crate) key: String,
    /// Only a bound field may have none.
    pub(crate) controls: Vec<Control>,
    pub(crate) kind: Kind,
    /// The choices that the app has set.
    pub(super) limit: Option<Vec<Choice>>,
}

impl Kind {
    /// The kind of field that `controls` make, and which of them are part of it.
    pub(super) fn of(controls: &mut Vec<Control>) -> Self {
        // Radios and an "other" text box cannot share one value. The choices are the field.
        let toggle = controls.iter().find(|control| control.is_toggle());
        let lead = toggle.or(controls.first()).map(Control::kind);
        match lead.as_deref().unwrap_or_default() {
            lead @ ("radio" | "checkbox") => {
                controls.retain(|control| control.kind() == lead);
                match (lead, controls.len()) {
                    ("radio", _) => Self::OneOf,
                    (_, 1) => Self::Checkbox,
                    _ => Self::SomeOf,
                }
            }
            "select-one" if controls.len() == 1 => Self::OneOf,
            lead @ ("select-multiple" | "file") => {
                controls.truncate(1);
                if lead == "file" {
                    Self::Files
                } else {
                    Self::SomeOf
                }
            }
            _ => {
                controls.retain(|control| !is(control, "select[multiple], [type=file]"));
                Self::Values
            }
        }
    }
}

impl Field {
    pub(crate) fn is_required(&self) -> bool {
        self.controls.iter().any(Control::is_required)
    }

    /// Whether `""` stands for `None`. An agent cannot send `null` for that, as it omits a field.
    pub(super) fn empties_to_none(&self) -> bool {
        let mut choices = self.limit.iter().flatten();
        matches!(&self.kind, Kind::Bound(binding) if binding.is_option())
            && !choices.any(|choice| choice.value == "")
    }

    pub(crate) fn has_choices(&self) -> bool {
        self.limit.is_some() || matches!(self.kind, Kind::OneOf | Kind::SomeOf)
    }

    pub(crate) fn choices(&self, labels: &mut Labels) -> Option<Vec<Choice>> {
        let own = || {
            self.has_choices()
                .then(|| choices_of(&self.controls, labels))
        };
        self.limit.clone().or_else(own)
    }

    /// Whether there is nothing to choose from at present, as until another field is filled.
    pub(crate) fn is_starved(&self) -> bool {
        match &self.limit {
            Some(choices) => choices.is_empty(),
            None => self.has_choices() && Pick::all(&self.controls).is_empty(),
        }
    }

    pub(crate) fn description(&self, labels: &mut Labels) -> Option<String> {
        match &self.kind {
            Kind::Bound(binding) => {
                Some(binding.description.clone()).filter(|text| !text.is_empty())
            }
            Kind::OneOf | Kind::SomeOf if self.controls[0].is_toggle() => {
                labels.describe_group(&self.controls)
            }
            _ => labels.describe(&self.controls[0]),
        }
    }

    /// What the field holds now, in the shape of its input.
    pub(crate) fn value(&self) -> Value {
        let picked = || {
            let picks = Pick::all(&self.controls).into_iter();
            picks
                .filter(Pick::is_picked)
                .map(|pick| Value::from(pick.value()))
        };
        let typed = |control: &Control| typed_value(control, control.value());
        match (&self.kind, &self.controls[..]) {
            (Kind::Bound(binding), _) => (binding.read)().unwrap_or_default(),
            (Kind::Checkbox, _) => self.controls[0].checked().into(),
            (Kind::OneOf, _) => picked().next().unwrap_or_default(),
            (Kind::SomeOf, _) => picked().collect(),
            (Kind::Files, _) => self.controls[0].file_names().into(),
            (Kind::Values, [only]) => typed(only),
            (Kind::Values, all) => all.iter().map(typed).collect(),
        }
    }

    /// Whether the field holds exactly `wanted`, which has been [resolved](Self::resolve).
    pub(crate) fn holds(&self, wanted: &Value) -> bool {
        match self.kind {
            Kind::Bound(_) | Kind::Checkbox => self.value() == *wanted,
            Kind::OneOf | Kind::SomeOf => text_set(&self.value()) == text_set(wanted),
            Kind::Files => {
                let names = each(wanted).iter().map(|file| &file["name"]);
                names.eq(each(&self.value()))
            }
            Kind::Values => {
                let mut pairs = self.controls.iter().zip(each(wanted));
                pairs.all(|(control, wanted)| holds_text(control, &plain_text(wanted)))
            }
        }
    }
}

fn holds_text(control: &Control, wanted: &str) -> bool {
    const NUMERIC: &str = "[type=number], [type=range], [role=spinbutton], [inputmode=decimal]";
    let held = control.value();
    held == wanted || (is(control, NUMERIC) && constraints::are_one_number(&held, wanted))
}

pub(super) fn typed_value(control: &Control, text: String) -> Value {
    let number = control.is_numeric().then(|| constraints::number(&text));
    number.flatten().map_or(text.into(), Value::Number)
}

/// Whether a field that holds `value` counts as not filled in.
pub(crate) fn is_blank(value: &Value) -> bool {
    each(value)
        .iter()
        .all(|part| part.is_null() || part == "" || part == false)
}

pub(crate) fn text_set(value: &Value) -> FxHashSet<String> {
    each(value)
        .iter()
        .filter(|part| !part.is_null())
        .map(plain_text)
        .collect()
}
