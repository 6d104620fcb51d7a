//! A form's submit buttons, by the labels that an agent knows them by.

use web_sys::HtmlFormElement;

use super::{control::Control, labels, visibility::is_shown};
use crate::forms::node::attribute;

pub(super) fn label_of(button: &Control) -> String {
    let text = Some(labels::text(button)).filter(|text| !text.is_empty());
    attribute(button, "aria-label")
        .or(text)
        .or_else(|| attribute(button, "alt"))
        .or_else(|| attribute(button, "value"))
        .unwrap_or("Submit".into())
}

fn have_one_effect(one: &Control, other: &Control) -> bool {
    let mut settings = ["name", "value", "formaction", "formmethod"].into_iter();
    settings.all(|name| one.get_attribute(name) == other.get_attribute(name))
}

/// Disabled and hidden buttons count, as filling the form may bring them out.
pub(super) fn distinct(buttons: Vec<Control>, form: &HtmlFormElement) -> Vec<(String, Control)> {
    let mut distinct: Vec<(String, Control)> = Vec::new();
    for button in buttons {
        let label = label_of(&button);
        let mut known = distinct.iter_mut();
        match known.find(|(other, twin)| *other == label && have_one_effect(twin, &button)) {
            // Layouts repeat a button, and show one or the other.
            Some((_, twin)) if is_shown(&button, form) => *twin = button,
            Some(_) => {}
            None => distinct.push((label, button)),
        }
    }
    let told_apart = |at: usize| (unique_label(&distinct, at), distinct[at].1.clone());
    (0..distinct.len()).map(told_apart).collect()
}

fn unique_label(buttons: &[(String, Control)], at: usize) -> String {
    let (label, button) = &buttons[at];
    let count =
        |some: &[(String, Control)]| some.iter().filter(|(other, _)| other == label).count();
    if count(buttons) == 1 {
        return label.clone();
    }
    let nth = count(&buttons[..=at]);
    match attribute(button, "value") {
        Some(value) => format!("{label} ({nth}: {value})"),
        None => format!("{label} ({nth})"),
    }
}
