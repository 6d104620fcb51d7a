//! The controls that share a name, as one field of a tool's input.

use js_sys::{Array, Reflect, Uint8Array};
use leptos::prelude::window;
use rustc_hash::FxHashSet;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use web_sys::{DataTransfer, File, FilePropertyBag, HtmlOptionElement};

use super::{
    constraints::{self, of_type},
    control::Control,
    labels::Labels,
    node::{attribute, elements, is},
};
use crate::{
    json::{self, object},
    schema::{closed_object, lower_case},
};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// One value per control: a list if there are several.
    Values,
    Checkbox,
    /// Radios, or a select.
    OneOf,
    /// Checkboxes, or a multiple select.
    SomeOf,
    Files,
}

pub(super) struct Field {
    pub(super) name: String,
    pub(super) controls: Vec<Control>,
    kind: Kind,
}

/// Something that a person could pick: a radio, a checkbox or an `<option>`.
enum Choice {
    Toggle(Control),
    Option(HtmlOptionElement),
}

impl Choice {
    fn all(controls: &[Control]) -> Vec<Self> {
        let [select] = controls else {
            return controls.iter().cloned().map(Self::Toggle).collect();
        };
        if select.is_toggle() {
            return vec![Self::Toggle(select.clone())];
        }
        let needs_value = select.is_required() && !select.has_attribute("multiple");
        elements(select.query_selector_all("option").ok())
            .filter(|option| {
                !is(
                    option,
                    "[disabled], [hidden], optgroup[disabled] *, optgroup[hidden] *",
                )
            })
            .map(JsCast::unchecked_into::<HtmlOptionElement>)
            .filter(|option| !(needs_value && option.value().is_empty()))
            .map(Self::Option)
            .collect()
    }

    fn value(&self) -> String {
        match self {
            Self::Toggle(control) => control.value(),
            Self::Option(option) => option.value(),
        }
    }

    fn is_picked(&self) -> bool {
        match self {
            Self::Toggle(control) => control.checked(),
            Self::Option(option) => option.selected(),
        }
    }

    fn label(&self, labels: &mut Labels) -> Option<String> {
        match self {
            Self::Toggle(control) => labels.name(control),
            Self::Option(option) => attribute(option, "label").or_else(|| Some(option.text())),
        }
    }
}

impl Field {
    pub(super) fn new(name: String, mut controls: Vec<Control>) -> Option<Self> {
        // Radios and an "other" text box cannot share one value. The choices are the field.
        let lead = controls
            .iter()
            .find(|control| control.is_toggle())
            .or(controls.first())?
            .kind();
        let kind = match lead.as_str() {
            "radio" | "checkbox" => {
                controls.retain(|control| control.kind() == lead);
                match (lead.as_str(), controls.len()) {
                    ("radio", _) => Kind::OneOf,
                    (_, 1) => Kind::Checkbox,
                    _ => Kind::SomeOf,
                }
            }
            "select-one" if controls.len() == 1 => Kind::OneOf,
            "select-multiple" | "file" => {
                controls.truncate(1);
                if lead == "file" {
                    Kind::Files
                } else {
                    Kind::SomeOf
                }
            }
            _ => {
                controls.retain(|control| {
                    !matches!(control.kind().as_str(), "select-multiple" | "file")
                });
                Kind::Values
            }
        };
        let is_empty =
            matches!(kind, Kind::OneOf | Kind::SomeOf) && Choice::all(&controls).is_empty();
        (!is_empty).then_some(Self {
            name,
            controls,
            kind,
        })
    }

    pub(super) fn is_required(&self) -> bool {
        self.controls.iter().any(Control::is_required)
    }

    /// Whether `""` empties the field, as it does whatever its pattern or format.
    pub(super) fn can_be_cleared(&self) -> bool {
        self.kind == Kind::Values && self.controls.len() == 1
    }

    pub(super) fn schema(&self, labels: &mut Labels) -> Value {
        let first = &self.controls[0];
        let (mut schema, hint) = match self.kind {
            Kind::Checkbox => (of_type("boolean"), None),
            Kind::OneOf => choice_schema(&self.controls, labels),
            Kind::SomeOf => {
                let (items, hint) = choice_schema(&self.controls, labels);
                (
                    object([
                        ("type", "array".into()),
                        ("items", items),
                        ("uniqueItems", true.into()),
                    ]),
                    hint,
                )
            }
            Kind::Values => self.values_schema(labels),
            Kind::Files => (
                file_schema(first.has_attribute("multiple")),
                attribute(first, "accept").map(|accept| format!("Accepts {accept}.")),
            ),
        };
        let unsent = first
            .is_disabled()
            .then(|| "Disabled, so its value is not sent.".into());
        let lines: Vec<String> = [self.description(labels), hint, unsent]
            .into_iter()
            .flatten()
            .collect();
        if !lines.is_empty() {
            schema["description"] = lines.join("\n").into();
        }
        schema
    }

    pub(super) fn description(&self, labels: &mut Labels) -> Option<String> {
        match self.kind {
            Kind::OneOf | Kind::SomeOf if self.controls[0].is_toggle() => {
                labels.describe_group(&self.controls)
            }
            _ => labels.describe(&self.controls[0]),
        }
    }

    fn values_schema(&self, labels: &mut Labels) -> (Value, Option<String>) {
        let one = |control: &Control| match control.is_select() {
            true => choice_schema(std::slice::from_ref(control), labels),
            false => constraints::schema(control),
        };
        let (mut schemas, hints): (Vec<_>, Vec<_>) = self.controls.iter().map(one).unzip();
        let (count, hint) = (schemas.len(), hints.into_iter().flatten().next());
        let items = match schemas.iter().all(|schema| *schema == schemas[0]) {
            _ if count == 1 => return (schemas.remove(0), hint),
            true => ("items", schemas.remove(0)),
            false => ("prefixItems", Value::Array(schemas)),
        };
        (
            object([("type", "array".into()), items, ("maxItems", count.into())]),
            hint,
        )
    }

    /// What the field holds now, in the shape of its input.
    pub(super) fn value(&self) -> Value {
        let picked = || {
            Choice::all(&self.controls)
                .into_iter()
                .filter(Choice::is_picked)
                .map(|choice| Value::from(choice.value()))
        };
        let typed = |control: &Control| {
            let text = control.value();
            let number = matches!(control.kind().as_str(), "number" | "range")
                .then(|| constraints::number(&text));
            number.flatten().map_or(text.into(), Value::Number)
        };
        match (self.kind, &self.controls[..]) {
            (Kind::Checkbox, _) => self.controls[0].checked().into(),
            (Kind::OneOf, _) => picked().next().unwrap_or_default(),
            (Kind::SomeOf, _) => picked().collect(),
            (Kind::Files, _) => self.controls[0].file_names().into(),
            (Kind::Values, [only]) => typed(only),
            (Kind::Values, all) => all.iter().map(typed).collect(),
        }
    }

    pub(super) fn holds(&self, wanted: &Value) -> bool {
        let held = self.value();
        match self.kind {
            Kind::Checkbox | Kind::OneOf | Kind::SomeOf => {
                texts(&held).collect::<FxHashSet<_>>() == texts(wanted).collect()
            }
            Kind::Files => each(&held).len() == each(wanted).len(),
            Kind::Values => {
                each(wanted)
                    .iter()
                    .zip(each(&held))
                    .all(|(wanted, held)| match (wanted, held) {
                        (Value::Number(wanted), Value::Number(held)) => {
                            wanted.as_f64() == held.as_f64()
                        }
                        _ => wanted == held,
                    })
            }
        }
    }

    /// Whether the field holds the page's own spelling of the text `wanted`, rather than nothing or
    /// its `old` value.
    pub(super) fn has_reformatted(&self, wanted: &Value, old: Option<&Value>) -> bool {
        let held = self.value();
        let essence = |value| {
            lower_case(&texts(value).collect::<String>())
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let is_text = self.kind == Kind::Values
            && each(wanted).iter().all(Value::is_string)
            && !self.controls.iter().any(Control::is_select);
        is_text
            && (essence(&held) == essence(wanted)
                || (Some(&held) != old && !essence(&held).is_empty()))
    }

    /// Why the browser would not take `value` as it is.
    pub(super) fn objection(&self, value: &Value) -> Option<String> {
        match self.kind {
            Kind::Values => {
                let mut typed = self
                    .controls
                    .iter()
                    .zip(texts(value))
                    .filter(|(control, _)| !control.is_select());
                typed.find_map(|(control, text)| constraints::objection(control, &text))
            }
            Kind::Files => files(value).err().map(|_| "must hold valid base64".into()),
            _ => None,
        }
    }

    /// Sets the field, with events for each control that changes.
    pub(super) fn fill(&self, value: &Value) {
        let first = &self.controls[0];
        let check = |control: &Control, checked| {
            if control.checked() != checked {
                control.set_checked(checked);
                control.announce_change();
            }
        };
        match self.kind {
            Kind::Checkbox => check(first, value == true),
            Kind::OneOf | Kind::SomeOf => {
                let (mut wanted, mut select_changed) =
                    (texts(value).collect::<FxHashSet<_>>(), false);
                for choice in Choice::all(&self.controls) {
                    let picked = wanted.remove(&choice.value());
                    match choice {
                        // The browser unpicks the others.
                        _ if self.kind == Kind::OneOf && !picked => {}
                        Choice::Toggle(control) => check(&control, picked),
                        Choice::Option(option) => {
                            select_changed |= option.selected() != picked;
                            option.set_selected(picked);
                        }
                    }
                }
                if select_changed {
                    first.announce_change();
                }
            }
            Kind::Values => {
                let mut texts = texts(value);
                for control in &self.controls {
                    // A short list empties the inputs after it.
                    let text = texts.next().or((!control.is_select()).then(String::new));
                    if let Some(text) = text.filter(|text| *text != control.value()) {
                        control.set_value(&text);
                        control.announce_change();
                    }
                }
            }
            Kind::Files => {
                _ = files(value).and_then(|files| Reflect::set(first, &"files".into(), &files));
                first.announce_change();
            }
        }
    }
}

fn each(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn texts(value: &Value) -> impl Iterator<Item = String> {
    each(value)
        .iter()
        .map(|value| value.as_str().map_or_else(|| json::text(value), Into::into))
}

/// A plain `enum`, with the labels that say more than their values as a hint.
fn choice_schema(controls: &[Control], labels: &mut Labels) -> (Value, Option<String>) {
    let (mut seen, mut values, mut meanings) = (FxHashSet::default(), Vec::new(), Vec::new());
    for choice in Choice::all(controls) {
        let value = choice.value();
        if !seen.insert(value.clone()) {
            continue;
        }
        if let Some(label) = choice
            .label(labels)
            .filter(|label| !label.is_empty() && !label.eq_ignore_ascii_case(&value))
        {
            meanings.push(format!(
                "{}: {label}",
                if value.is_empty() { "\"\"" } else { &value }
            ));
        }
        values.push(value);
    }
    (
        object([("type", "string".into()), ("enum", values.into())]),
        (!meanings.is_empty()).then(|| meanings.join("\n")),
    )
}

fn file_schema(multiple: bool) -> Value {
    let text = |description: &str| {
        object([
            ("type", "string".into()),
            ("description", description.into()),
        ])
    };
    let fields = object([
        ("name", of_type("string")),
        ("type", text("The media type")),
        ("base64", text("The contents")),
    ]);
    let file = closed_object(fields, &["name", "base64"]);
    if multiple {
        object([("type", "array".into()), ("items", file)])
    } else {
        file
    }
}

fn files(value: &Value) -> Result<JsValue, JsValue> {
    let transfer = DataTransfer::new()?;
    for file in each(value) {
        let text = |key| file[key].as_str().unwrap_or_default();
        let bytes: Vec<u8> = window()
            .atob(text("base64"))?
            .chars()
            .map(|byte| byte as u8)
            .collect();
        let options = FilePropertyBag::new();
        options.set_type(text("type"));
        let parts = Array::of1(&Uint8Array::from(&bytes[..]));
        transfer
            .items()
            .add_with_file(&File::new_with_u8_array_sequence_and_options(
                &parts,
                text("name"),
                &options,
            )?)?;
    }
    Ok(transfer.files().into())
}
