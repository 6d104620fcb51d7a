//! A form's submit buttons, by the labels that an agent knows them by.

use rustc_hash::FxHashMap;
use serde_json::Value;
use web_sys::HtmlFormElement;

use super::{control::Control, labels, visibility::is_shown};
use crate::{forms::node::attribute, json};

pub(super) fn label_of(button: &Control) -> String {
    let text = Some(labels::text(button)).filter(|text| !text.is_empty());
    attribute(button, "aria-label")
        .or(text)
        .or_else(|| attribute(button, "alt"))
        .or_else(|| attribute(button, "value"))
        .unwrap_or("Submit".into())
}

/// The same for buttons that look alike and have one effect.
fn identity(label: &str, button: &Control) -> String {
    let settings = ["name", "value", "formaction", "formmethod"];
    let settings = settings.map(|name| button.get_attribute(name).into());
    json::text(&Value::Array(vec![
        label.into(),
        Value::Array(settings.into()),
    ]))
}

/// Disabled and hidden buttons count, as filling the form may bring them out.
pub(super) fn distinct(buttons: Vec<Control>, form: &HtmlFormElement) -> Vec<(String, Control)> {
    let (mut distinct, mut places) = (Vec::<(_, _)>::new(), FxHashMap::default());
    for button in buttons {
        let label = label_of(&button);
        let at = *places
            .entry(identity(&label, &button))
            .or_insert(distinct.len());
        match distinct.get_mut(at) {
            // Layouts repeat a button, and show one or the other.
            Some((_, twin)) if is_shown(&button, form) => *twin = button,
            Some(_) => {}
            None => distinct.push((label, button)),
        }
    }
    tell_apart(&mut distinct);
    distinct
}

/// Numbers the buttons that share a label.
fn tell_apart(buttons: &mut [(String, Control)]) {
    let (mut counts, mut numbers) = (FxHashMap::<String, usize>::default(), Vec::new());
    for (label, _) in &*buttons {
        let count = counts.entry(label.clone()).or_default();
        *count += 1;
        numbers.push(*count);
    }
    for ((label, button), nth) in buttons.iter_mut().zip(numbers) {
        if counts[label] == 1 {
            continue;
        }
        *label = match attribute(button, "value") {
            Some(value) => format!("{label} ({nth}: {value})"),
            None => format!("{label} ({nth})"),
        };
    }
}
