//! What a person could pick: radios, checkboxes and `<option>`s.

use wasm_bindgen::JsCast;
use web_sys::HtmlOptionElement;

use super::{control::Control, labels::Labels};
use crate::{
    forms::node::{attribute, is, select},
    schema::Choice,
};

pub(crate) enum Pick {
    Toggle(Control),
    Option(HtmlOptionElement),
}

impl Pick {
    pub(crate) fn all(controls: &[Control]) -> Vec<Self> {
        const BARRED: &str = "[disabled], [hidden], optgroup[disabled] *, optgroup[hidden] *";
        let Some(list) = controls.first().filter(|first| first.is_select()) else {
            return controls.iter().cloned().map(Self::Toggle).collect();
        };
        let needs_value = list.is_required() && !list.has_attribute("multiple");
        select(list, "option")
            .filter(|option| !is(option, BARRED))
            .map(JsCast::unchecked_into::<HtmlOptionElement>)
            .filter(|option| !(needs_value && option.value().is_empty()))
            .map(Self::Option)
            .collect()
    }

    pub(crate) fn value(&self) -> String {
        match self {
            Self::Toggle(control) => control.value(),
            Self::Option(option) => option.value(),
        }
    }

    pub(crate) fn is_picked(&self) -> bool {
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

pub(super) fn choices_of(controls: &[Control], labels: &mut Labels) -> Vec<Choice> {
    let choice = |pick: &Pick| Choice {
        value: pick.value().into(),
        label: pick
            .label(labels)
            .filter(|label| !label.is_empty() && *label != pick.value()),
    };
    Pick::all(controls).iter().map(choice).collect()
}
