//! What a control that holds one typed value accepts: as a schema, and by the browser's own judgement.

use js_sys::Function;
use serde_json::{Number, Value};
use wasm_bindgen::prelude::*;

use super::control::Control;
use crate::{
    forms::node::attribute,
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
    let (min, max) = (bound("min", "not before"), bound("max", "not after"));
    let steps = steps_in_time(control, &kind).unwrap_or_default();
    (schema, Some(format!("As {shape}{min}{max}{steps}.")))
}

fn steps_in_time(control: &Control, kind: &str) -> Option<String> {
    let step = number(&attribute(control, "step")?)?;
    let unit = match kind {
        "date" => "days",
        "week" => "weeks",
        "month" => "months",
        "color" => return None,
        _ => "seconds",
    };
    let base = attribute(control, "min").or_else(|| attribute(control, "value"));
    let from = base.map(|base| format!(" from {base}")).unwrap_or_default();
    Some(format!(", in steps of {step} {unit}{from}"))
}

fn length(control: &Control, name: &str) -> Option<usize> {
    let limit = attribute(control, name).filter(|_| control.takes_text())?;
    limit.parse().ok()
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

/// `text` as the control would hold it, or why it would not. It is tried on a copy of the control,
/// as the browser would silently drop or alter some values.
pub(super) fn normalize(control: &Control, text: &str) -> Result<String, String> {
    const UNFIT: &str = "is not a value that this field can hold";
    let copy: Control = control.clone_node().or(Err(UNFIT))?.unchecked_into();
    copy.set_value(text);
    let held = copy.value();
    check_length(control, &held)?;
    let is_kept = match copy.kind().as_str() {
        "textarea" => true,
        "range" => number(&held) == number(text),
        "color" => held.eq_ignore_ascii_case(text),
        "datetime-local" => held.is_empty() == text.is_empty(),
        "email" | "url" => held.replace(' ', "") == text.replace(' ', ""),
        _ => held == text,
    };
    if !is_kept {
        let has_lines = text.contains(['\n', '\r']);
        return Err(if has_lines {
            "must be a single line"
        } else {
            UNFIT
        }
        .into());
    }
    if copy.is_invalid() && !copy.validity().value_missing() {
        return Err(range_problem(&copy).unwrap_or_else(|| copy.validation_message()));
    }
    Ok(held)
}

/// The browser writes a date in the user's locale, which is not how it must be sent.
fn range_problem(control: &Control) -> Option<String> {
    let sides = [
        ("rangeUnderflow", "min", "at least"),
        ("rangeOverflow", "max", "at most"),
    ];
    let is_passed = |(flaw, ..): &(&str, _, _)| member(&control.validity(), flaw) == true;
    let (_, bound, words) = sides.into_iter().find(is_passed)?;
    Some(format!("must be {words} {}", attribute(control, bound)?))
}

/// The browser counts UTF-16 units, and only for what a person types.
fn check_length(control: &Control, text: &str) -> Result<(), String> {
    let units = text.encode_utf16().count();
    match (length(control, "minlength"), length(control, "maxlength")) {
        (_, Some(max)) if units > max => Err(format!("is longer than the field's limit of {max}")),
        (Some(min), _) if (1..min).contains(&units) => {
            Err(format!("is shorter than the field's minimum of {min}"))
        }
        _ => Ok(()),
    }
}

/// Whether two texts are one number, such as `2.5` and `2.50`.
pub(super) fn are_one_number(one: &str, other: &str) -> bool {
    match (number(one), number(other)) {
        (Some(one), Some(other)) if one.is_f64() || other.is_f64() => {
            one.as_f64() == other.as_f64()
        }
        (one, other) => one.is_some() && one == other,
    }
}
