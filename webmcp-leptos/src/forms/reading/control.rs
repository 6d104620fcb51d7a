//! One `<input>`, `<select>`, `<textarea>` or `<button>`.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlFormElement, NodeList, ValidityState};

use crate::{
    forms::node::{elements, is, listed_elements, select},
    platform::member,
};

#[wasm_bindgen]
extern "C" {
    /// What all controls have in common, which the DOM has no interface for.
    #[wasm_bindgen(extends = Element, extends = web_sys::Node)]
    #[derive(Clone, PartialEq)]
    pub(crate) type Control;

    /// Such as `text`, `select-one` or `textarea`.
    #[wasm_bindgen(method, getter = type)]
    fn kind_if_any(this: &Control) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn value(this: &Control) -> String;
    #[wasm_bindgen(method, setter)]
    pub(crate) fn set_value(this: &Control, value: &str);
    #[wasm_bindgen(method, getter)]
    pub(crate) fn checked(this: &Control) -> bool;
    #[wasm_bindgen(method, setter)]
    pub(crate) fn set_checked(this: &Control, checked: bool);
    #[wasm_bindgen(method, getter = labels)]
    fn tied_labels(this: &Control) -> Option<NodeList>;
    #[wasm_bindgen(method, getter = willValidate)]
    pub(crate) fn will_validate(this: &Control) -> bool;
    #[wasm_bindgen(method, getter)]
    pub(crate) fn validity(this: &Control) -> ValidityState;
    #[wasm_bindgen(method, getter = validationMessage)]
    pub(crate) fn validation_message(this: &Control) -> String;
}

pub(crate) fn controls_of(form: &HtmlFormElement) -> impl Iterator<Item = Control> {
    // The DOM leaves image buttons out of a form's elements.
    let all = listed_elements(form).chain(select(form, "input[type=image]"));
    all.filter(|element| is(element, "input, select, textarea, button:not(select *)"))
        .map(JsCast::unchecked_into)
}

impl Control {
    pub(crate) fn kind(&self) -> String {
        self.kind_if_any().unwrap_or_default()
    }

    pub(crate) fn is_toggle(&self) -> bool {
        matches!(self.kind().as_str(), "checkbox" | "radio")
    }

    /// Its labels. A toggle without one takes a label beside it that labels nothing else.
    pub(crate) fn labels(&self) -> Vec<Element> {
        let tied: Vec<_> = elements(self.tied_labels()).collect();
        if !tied.is_empty() || !self.is_toggle() {
            return tied;
        }
        let after =
            std::iter::successors(self.next_element_sibling(), Element::next_element_sibling);
        let mut near = after.take(2).take_while(|element| !is(element, "input"));
        let loose =
            near.find(|element| is(element, "label") && member(element, "control").is_null());
        loose.into_iter().collect()
    }

    pub(crate) fn is_select(&self) -> bool {
        self.kind().starts_with("select")
    }

    pub(crate) fn is_disabled(&self) -> bool {
        is(self, ":disabled")
    }

    pub(crate) fn is_required(&self) -> bool {
        is(self, ":required:enabled:not([readonly])")
    }

    pub(crate) fn file_names(&self) -> Vec<String> {
        let files = member(self, "files");
        let files = js_sys::try_iter(&files)
            .ok()
            .flatten()
            .into_iter()
            .flatten()
            .flatten();
        files
            .filter_map(|file| member(&file, "name").as_string())
            .collect()
    }

    /// Whether it holds free text, which is where HTML applies lengths.
    pub(crate) fn takes_text(&self) -> bool {
        let kinds = [
            "text", "search", "url", "tel", "email", "password", "textarea",
        ];
        kinds.contains(&self.kind().as_str())
    }

    pub(crate) fn is_numeric(&self) -> bool {
        is(self, "[type=number], [type=range]")
    }

    /// Whether it is `readonly`, and of a kind that HTML lets be.
    pub(crate) fn is_read_only(&self) -> bool {
        is(
            self,
            "[readonly]:not(select, [type=checkbox], [type=radio], [type=range], [type=color])",
        )
    }

    pub(crate) fn is_invalid(&self) -> bool {
        self.will_validate() && !self.validity().valid()
    }
}
