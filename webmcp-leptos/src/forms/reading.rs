//! A form as it is at one moment.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use web_sys::{Element, HtmlFormElement};

use super::{
    control::{Control, controls_of},
    field::Field,
    labels::{self, Labels},
    node::attribute,
    visibility::is_shown,
};
use crate::{
    json::object,
    schema::{Schema, SchemaResult, closed_object},
};

pub(super) struct Reading {
    pub(super) form: HtmlFormElement,
    pub(super) fields: Vec<Field>,
    /// Every control that is not part of a field, buttons aside.
    pub(super) withheld: Vec<Control>,
    /// The submit buttons that differ, by the label that the agent knows them by.
    pub(super) buttons: Vec<(String, Control)>,
    pub(super) auto_submit: bool,
}

impl Reading {
    pub(super) fn of(form: &HtmlFormElement) -> Self {
        let (mut groups, mut positions) =
            (Vec::<(String, Vec<Control>)>::new(), FxHashMap::default());
        let (mut withheld, mut buttons) = (Vec::new(), Vec::new());
        for control in controls_of(form) {
            match (control.kind().as_str(), attribute(&control, "name")) {
                ("submit" | "image", _) => buttons.push(control),
                ("button" | "reset", _) => {}
                (_, Some(name)) if !control.is_withheld(form) => {
                    let at = *positions.entry(name.clone()).or_insert(groups.len());
                    match groups.get_mut(at) {
                        Some((_, group)) => group.push(control),
                        None => groups.push((name, vec![control])),
                    }
                }
                _ => withheld.push(control),
            }
        }
        let mut fields = Vec::new();
        for (name, controls) in groups {
            let field = Field::new(name, controls.clone());
            let kept = field.as_ref().map_or(&[][..], |field| &field.controls);
            if kept.len() < controls.len() {
                withheld.extend(
                    controls
                        .into_iter()
                        .filter(|control| !kept.contains(control)),
                );
            }
            fields.extend(field);
        }
        let auto_submit =
            form.has_attribute("toolautosubmit") || form.has_attribute("data-toolautosubmit");
        Self {
            form: form.clone(),
            fields,
            withheld,
            buttons: distinct(buttons, form),
            auto_submit,
        }
    }

    /// The input field that names the submit button, if the agent has to choose one.
    pub(super) fn button_field(&self) -> Option<String> {
        let mut name = String::from("submit_button");
        while self.fields.iter().any(|field| field.name == name) {
            name.push('_');
        }
        (self.auto_submit && self.buttons.len() > 1).then_some(name)
    }

    /// The fields that `input` names, with their new values, in the form's order.
    pub(super) fn asked<'a>(
        &'a self,
        input: &'a Value,
    ) -> impl Iterator<Item = (&'a Field, &'a Value)> {
        self.fields
            .iter()
            .filter_map(|field| Some((field, input.get(&field.name)?)))
    }

    /// What the fields that `input` names hold now.
    pub(super) fn values(&self, input: &Value) -> Value {
        object(
            self.asked(input)
                .map(|(field, _)| (&field.name, field.value())),
        )
    }

    /// `input`, with the present value of each field that it leaves out.
    pub(super) fn as_it_would_be(&self, input: &Value) -> Value {
        let mut all = input.clone();
        for field in self
            .fields
            .iter()
            .filter(|field| input.get(&field.name).is_none())
        {
            all[&field.name] = field.value();
        }
        all
    }

    /// A form's only button may be hidden, for the Enter key to use.
    pub(super) fn can_press(&self, button: &Control) -> bool {
        !button.is_disabled() && (self.buttons.len() == 1 || is_shown(button, &self.form))
    }

    /// The schema, and the elements that it was read from.
    pub(super) fn schema(&self) -> (SchemaResult, Vec<Element>) {
        let mut labels = Labels::default();
        let (mut advertised, mut enforced, mut required) = (Map::new(), Map::new(), Vec::new());
        for field in &self.fields {
            let schema = field.schema(&mut labels);
            let clearable = field.can_be_cleared().then(|| {
                object([(
                    "anyOf",
                    vec![schema.clone(), object([("const", "".into())])].into(),
                )])
            });
            enforced.insert(
                field.name.clone(),
                clearable.unwrap_or_else(|| schema.clone()),
            );
            advertised.insert(field.name.clone(), schema);
            required.extend(field.is_required().then(|| field.name.clone()));
        }
        let button_field = self.button_field();
        if let Some(name) = &button_field {
            let labels = self
                .buttons
                .iter()
                .map(|(label, _)| label.as_str())
                .collect();
            let schema = object([
                ("type", "string".into()),
                ("enum", labels),
                ("description", "The button to submit with".into()),
            ]);
            enforced.insert(name.clone(), schema.clone());
            advertised.insert(name.clone(), schema);
            required.push(name.clone());
        }
        // The form itself enforces `required`, so that a value which it already holds counts.
        let mut advertised = closed_object(
            advertised.into(),
            if self.auto_submit { &required[..] } else { &[] },
        );
        if !self.auto_submit {
            let needed = if required.is_empty() {
                String::new()
            } else {
                format!(" It needs {}.", required.join(", "))
            };
            advertised["description"] =
                format!("Fills in the form, wholly or in part. Only the user can send it.{needed}")
                    .into();
        }
        let schema = Schema::for_form(closed_object(enforced.into(), button_field.as_slice()))
            .map(|schema| Arc::new(schema.advertising(advertised)));
        let controls = self
            .fields
            .iter()
            .flat_map(|field| &field.controls)
            .chain(&self.withheld);
        labels
            .sources
            .extend(controls.map(|control| Element::clone(control)));
        (schema, labels.sources)
    }
}

/// Disabled and hidden buttons count, as filling the form may bring them out.
fn distinct(buttons: Vec<Control>, form: &HtmlFormElement) -> Vec<(String, Control)> {
    let (mut effects, mut distinct) = (
        FxHashMap::<String, Vec<(_, usize)>>::default(),
        Vec::<(_, _, usize)>::new(),
    );
    for button in buttons {
        let text = Some(labels::text(&button)).filter(|text| !text.is_empty());
        let label = attribute(&button, "aria-label")
            .or(text)
            .or_else(|| attribute(&button, "alt"))
            .or_else(|| attribute(&button, "value"))
            .unwrap_or("Submit".into());
        let effect =
            ["name", "value", "formaction", "formmethod"].map(|name| button.get_attribute(name));
        let known = effects.entry(label.clone()).or_default();
        match known.iter().find(|(other, _)| *other == effect) {
            // Layouts repeat a button, and show one or the other.
            Some(&(_, at)) if is_shown(&button, form) => {
                distinct[at] = (label, button, distinct[at].2)
            }
            Some(_) => {}
            None => {
                known.push((effect, distinct.len()));
                distinct.push((label, button, known.len()));
            }
        }
    }
    let tell_apart = |(label, button, nth): (String, Control, usize)| match effects[&label].len() {
        1 => (label, button),
        _ => (
            format!(
                "{label} ({})",
                attribute(&button, "value")
                    .map_or(nth.to_string(), |value| format!("{nth}: {value}"))
            ),
            button,
        ),
    };
    distinct.into_iter().map(tell_apart).collect()
}
