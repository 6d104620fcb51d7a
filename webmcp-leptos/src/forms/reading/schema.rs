//! A whole form's schema.

use serde_json::{Map, Value};
use web_sys::Element;

use super::{
    field::{Field, Kind},
    form::Reading,
    labels::Labels,
};
use crate::{
    json::object,
    schema::{Choice, Schema, advertise, advised, choice_field, closed_object},
};

/// A form's schema before it is compiled.
#[derive(Default, PartialEq)]
pub(crate) struct Draft {
    advertised: Value,
    /// What can be checked without the form. Choices and `required` are checked against the form
    /// itself, as filling one field may change another, and a value that it holds counts.
    enforced: Value,
    /// Each field's own description, by its key.
    descriptions: Value,
}

impl Draft {
    /// Also returns the elements that it was read from.
    pub(crate) fn of(reading: &Reading, earlier: &Self) -> (Result<Self, String>, Vec<Element>) {
        let mut labels = Labels::default();
        let draft = Self::read(reading, earlier, &mut labels);
        let controls = reading.controls().map(|control| Element::clone(control));
        labels.sources.extend(controls);
        (draft, labels.sources)
    }

    fn read(reading: &Reading, earlier: &Self, labels: &mut Labels) -> Result<Self, String> {
        if reading.auto_submit && reading.fields.is_empty() && !reading.left_out().is_empty() {
            let cause = "its form would be sent with none of its controls offered";
            return Err(advised(
                cause,
                "give them a `name`, or bind them with `.field(..)`",
            ));
        }
        let (mut advertised, mut enforced, mut required) = (Map::new(), Map::new(), Vec::new());
        let mut descriptions = Value::Null;
        for field in &reading.fields {
            let (schema, hint) = field.shape(labels)?;
            enforced.insert(field.key.clone(), lenient(field, &schema));
            if field.is_starved() {
                continue;
            }
            let description = steady(field, field.description(labels), &earlier.descriptions);
            descriptions[&field.key] = description.clone().into();
            advertised.insert(
                field.key.clone(),
                described(field, schema, description, hint),
            );
            required.extend(field.is_required().then_some(field.key.as_str()));
        }
        let button_key = reading.button_key();
        if let Some(key) = &button_key {
            enforced.insert(key.clone(), button_schema(reading));
            advertised.insert(key.clone(), button_schema(reading));
            required.push(key);
        }
        Ok(Self {
            advertised: advertise(root(advertised, &required, reading.auto_submit)),
            enforced: closed_object(enforced.into(), button_key.as_slice()),
            descriptions,
        })
    }

    pub(crate) fn compile(&self) -> Result<Schema, String> {
        Ok(Schema::for_form(self.enforced.clone())?.advertising(self.advertised.clone()))
    }
}

fn root(properties: Map<String, Value>, required: &[&str], auto_submit: bool) -> Value {
    let mut root = closed_object(properties.into(), if auto_submit { required } else { &[] });
    if !auto_submit {
        let mut text =
            String::from("Fills in the form, wholly or in part. Only the user can send it.");
        if !required.is_empty() {
            text += &format!(" It needs {}.", required.join(", "));
        }
        root["description"] = text.into();
    }
    root
}

fn button_schema(reading: &Reading) -> Value {
    let labels = reading.buttons.iter().map(|(label, _)| label.as_str());
    let choices = labels.map(|label| Choice {
        value: label.into(),
        label: None,
    });
    let mut schema = choice_field(&choices.collect::<Vec<_>>());
    schema["description"] = "The button to submit with".into();
    schema
}

/// Keeps a text box's earlier description if only its digits differ, as with a character counter.
fn steady(field: &Field, description: Option<String>, earlier: &Value) -> Option<String> {
    let words = |text: &str| text.replace(|letter: char| letter.is_ascii_digit(), "");
    let is_text_box = field.controls.iter().any(|control| control.takes_text());
    match (earlier[&field.key].as_str(), description) {
        (Some(old), Some(new)) if is_text_box && words(old) == words(&new) => Some(old.into()),
        (_, description) => description,
    }
}

fn described(
    field: &Field,
    mut schema: Value,
    words: Option<String>,
    hint: Option<String>,
) -> Value {
    let is_bound = matches!(field.kind, Kind::Bound(_));
    let is_unsent = !is_bound && field.controls[0].is_disabled();
    let unsent = is_unsent.then(|| "Disabled, so its value is not sent.".into());
    let may_be_emptied = field.empties_to_none() && !field.is_required();
    let emptying = may_be_emptied.then(|| "\"\" empties it.".into());
    let of_type = schema["description"].as_str().map(Into::into);
    let lines: Vec<String> = [words, of_type, hint, emptying, unsent]
        .into_iter()
        .flatten()
        .collect();
    if !lines.is_empty() {
        schema["description"] = lines.join("\n").into();
    }
    schema
}

/// `schema` without what [`Field::resolve`] judges better.
fn lenient(field: &Field, schema: &Value) -> Value {
    if field.empties_to_none() {
        return or_empty(only_types(schema));
    }
    if field.has_choices() || matches!(field.kind, Kind::Bound(_)) {
        return only_types(schema);
    }
    let mut schema = schema.clone();
    // HTML counts UTF-16 units, of which a text may have more than it has characters.
    schema
        .as_object_mut()
        .map(|rules| rules.remove("minLength"));
    if matches!(field.kind, Kind::Values) && field.controls.len() == 1 {
        return or_empty(schema);
    }
    schema
}

/// `""` empties a field, whatever its type, pattern or format.
fn or_empty(schema: Value) -> Value {
    object([("anyOf", vec![schema, object([("const", "".into())])].into())])
}

fn only_types(schema: &Value) -> Value {
    match schema["type"].as_str() {
        Some("array") => object([
            ("type", "array".into()),
            ("items", only_types(&schema["items"])),
        ]),
        // A label may be sent for a number.
        Some(kind) if kind == "string" || schema["enum"].is_null() => {
            object([("type", kind.into())])
        }
        _ => Map::new().into(),
    }
}
