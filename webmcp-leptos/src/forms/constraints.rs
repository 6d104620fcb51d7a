//! What a control that holds one typed value accepts: as a schema, and by the browser's own judgement.

use js_sys::Function;
use serde_json::{Number, Value};
use wasm_bindgen::prelude::*;

use super::{control::Control, node::attribute};
use crate::{
    json::{self, object},
    platform::member,
    schema::is_multiple,
};

const DAY: &str = r"\d{4}-\d{2}-\d{2}";
const TIME: &str = r"([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?)?";

pub(super) fn of_type(kind: &str) -> Value {
    object([("type", kind.into())])
}

/// The control's schema, and a hint for what a schema cannot say.
pub(super) fn schema(control: &Control) -> (Value, Option<String>) {
    let kind = control.kind();
    let pattern = |source: &str| object([("pattern", source.into())]);
    let (mut schema, shape) = match kind.as_str() {
        "number" | "range" => return number_schema(control, kind == "range"),
        "date" => (object([("format", "date".into())]), "YYYY-MM-DD"),
        "time" => (pattern(&format!("^{TIME}$")), "HH:MM"),
        "datetime-local" => (pattern(&format!("^{DAY}T{TIME}$")), "YYYY-MM-DDTHH:MM"),
        "month" => (pattern(r"^\d{4}-(0[1-9]|1[0-2])$"), "YYYY-MM"),
        "week" => (pattern(r"^\d{4}-W(0[1-9]|[1-4]\d|5[0-3])$"), "YYYY-Www"),
        "color" => (pattern("^#[0-9a-fA-F]{6}$"), "#rrggbb"),
        _ => return text_schema(control, &kind),
    };
    schema["type"] = "string".into();
    let bound = |name, words| {
        attribute(control, name)
            .map(|limit| format!(", {words} {limit}"))
            .unwrap_or_default()
    };
    (
        schema,
        Some(format!(
            "As {shape}{}{}.",
            bound("min", "not before"),
            bound("max", "not after")
        )),
    )
}

fn length(control: &Control, name: &str) -> Option<usize> {
    attribute(control, name)?.parse().ok()
}

/// The browser ignores a pattern that does not compile with the `v` flag.
fn compiles(pattern: &str) -> bool {
    let constructor: Function = member(&js_sys::global(), "RegExp").unchecked_into();
    constructor
        .call2(&JsValue::NULL, &pattern.into(), &"v".into())
        .is_ok()
}

fn text_schema(control: &Control, kind: &str) -> (Value, Option<String>) {
    let mut schema = of_type("string");
    for (name, keyword) in [("minlength", "minLength"), ("maxlength", "maxLength")] {
        if let Some(length) = length(control, name) {
            schema[keyword] = length.into();
        }
    }
    // There the pattern applies to each address.
    if kind == "email" && control.has_attribute("multiple") {
        return (schema, Some("Email addresses, separated by commas.".into()));
    }
    if let Some(pattern) = control
        .get_attribute("pattern")
        .filter(|pattern| kind != "textarea" && compiles(pattern))
    {
        schema["pattern"] = format!("^(?:{pattern})$").into();
    }
    match kind {
        "email" => schema["format"] = "email".into(),
        "url" => schema["format"] = "uri".into(),
        _ => {}
    }
    (schema, None)
}

/// A number as HTML writes it, which may be `.5`.
pub(super) fn number(text: &str) -> Option<Number> {
    let is_numeric =
        !text.is_empty() && text.bytes().all(|byte| b"0123456789.eE+-".contains(&byte));
    json::integer(text)
        .or_else(|| json::number(JsValue::from(is_numeric.then_some(text)?).unchecked_into_f64()))
}

fn number_schema(control: &Control, is_range: bool) -> (Value, Option<String>) {
    let read = |name| number(&attribute(control, name)?);
    let mut schema = of_type("number");
    for (name, keyword, default) in [("min", "minimum", 0), ("max", "maximum", 100)] {
        if let Some(limit) = read(name).or(is_range.then(|| default.into())) {
            schema[keyword] = limit.into();
        }
    }
    if attribute(control, "step").is_some_and(|step| step.eq_ignore_ascii_case("any")) {
        return (schema, None);
    }
    let one = Number::from(1);
    let step = read("step")
        .filter(|step| step.as_f64() > Some(0.0))
        .unwrap_or(one.clone());
    let base = read("min").or_else(|| read("value")).unwrap_or(0.into());
    if is_multiple(&step, &one) && is_multiple(&base, &one) {
        schema["type"] = "integer".into();
    }
    if !is_multiple(&base, &step) {
        return (schema, Some(format!("In steps of {step} from {base}.")));
    }
    if step != one {
        schema["multipleOf"] = step.into();
    }
    (schema, None)
}

/// Tries `text` on a copy of the control, as the browser would silently drop or alter some values.
pub(super) fn objection(control: &Control, text: &str) -> Option<String> {
    // The browser counts UTF-16 units, and only for what a person types.
    if let Some(max) = length(control, "maxlength").filter(|max| text.encode_utf16().count() > *max)
    {
        return Some(format!("is longer than the field's limit of {max}"));
    }
    let copy: Control = control.clone_node().ok()?.unchecked_into();
    copy.set_value(text);
    let held = copy.value();
    let is_kept = match copy.kind().as_str() {
        "textarea" => true,
        "range" => number(&held) == number(text),
        "color" => held.eq_ignore_ascii_case(text),
        "datetime-local" => held.is_empty() == text.is_empty(),
        "email" | "url" => held.replace(' ', "") == text.replace(' ', ""),
        _ => held == text,
    };
    if !is_kept {
        return Some(
            if text.contains(['\n', '\r']) {
                "must be a single line"
            } else {
                "is not a value that this field can hold"
            }
            .into(),
        );
    }
    let validity = copy.validity();
    (copy.will_validate() && !validity.valid() && !validity.value_missing())
        .then(|| copy.validation_message())
}
