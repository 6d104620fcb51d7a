//! One `<input>`, `<select>`, `<textarea>` or `<button>`.

use js_sys::WeakSet;
use wasm_bindgen::prelude::*;
use web_sys::{Element, Event, EventInit, HtmlFormElement, NodeList, ValidityState};

use super::{
    node::{attribute, elements, is, listed_elements},
    visibility,
};
use crate::platform::member;

#[wasm_bindgen]
extern "C" {
    /// What all controls have in common, which the DOM has no interface for.
    #[wasm_bindgen(extends = Element, extends = web_sys::Node)]
    #[derive(Clone, PartialEq)]
    pub(super) type Control;

    /// Such as `text`, `select-one` or `textarea`.
    #[wasm_bindgen(method, getter = type)]
    fn kind_if_any(this: &Control) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn value(this: &Control) -> String;
    #[wasm_bindgen(method, setter)]
    pub(super) fn set_value(this: &Control, value: &str);
    #[wasm_bindgen(method, getter)]
    pub(super) fn checked(this: &Control) -> bool;
    #[wasm_bindgen(method, setter)]
    pub(super) fn set_checked(this: &Control, checked: bool);
    #[wasm_bindgen(method, getter)]
    pub(super) fn labels(this: &Control) -> Option<NodeList>;
    #[wasm_bindgen(method, getter = willValidate)]
    pub(super) fn will_validate(this: &Control) -> bool;
    #[wasm_bindgen(method, getter)]
    pub(super) fn validity(this: &Control) -> ValidityState;
    #[wasm_bindgen(method, getter = validationMessage)]
    pub(super) fn validation_message(this: &Control) -> String;
}

thread_local! {
    /// A "show password" button turns the field into a text input, and it stays a secret.
    static PASSWORDS: WeakSet = WeakSet::new();
}

pub(super) fn controls_of(form: &HtmlFormElement) -> impl Iterator<Item = Control> {
    // The DOM leaves image buttons out of a form's elements.
    let all =
        listed_elements(form).chain(elements(form.query_selector_all("input[type=image]").ok()));
    all.filter(|element| is(element, "input, select, textarea, button"))
        .map(JsCast::unchecked_into)
}

impl Control {
    pub(super) fn kind(&self) -> String {
        self.kind_if_any().unwrap_or_default()
    }

    pub(super) fn is_toggle(&self) -> bool {
        matches!(self.kind().as_str(), "checkbox" | "radio")
    }

    pub(super) fn is_select(&self) -> bool {
        self.kind().starts_with("select")
    }

    pub(super) fn is_disabled(&self) -> bool {
        is(self, ":disabled")
    }

    pub(super) fn is_required(&self) -> bool {
        is(self, ":required:enabled:not([readonly])")
    }

    pub(super) fn file_names(&self) -> Vec<String> {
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

    /// Whether agents neither see nor set it. Describing a control is the author's way to offer it anyway.
    pub(super) fn is_withheld(&self, form: &HtmlFormElement) -> bool {
        let kind = self.kind();
        let key = self.unchecked_ref();
        if kind == "password" {
            PASSWORDS.with(|known| known.add(key));
        }
        if attribute(self, "toolparamdescription").is_some() {
            return false;
        }
        let is_typed_in =
            !self.is_toggle() && !self.is_select() && !matches!(kind.as_str(), "range" | "color");
        matches!(kind.as_str(), "hidden" | "file")
            || self.is_disabled()
            || (is_typed_in && self.has_attribute("readonly"))
            || PASSWORDS.with(|known| known.has(key))
            || self.asks_for_a_secret()
            || !visibility::can_be_seen(self, form)
    }

    fn asks_for_a_secret(&self) -> bool {
        let purpose = self
            .get_attribute("autocomplete")
            .unwrap_or_default()
            .to_ascii_lowercase();
        purpose.split_ascii_whitespace().any(|token| {
            token.starts_with("cc-") || token.ends_with("-password") || token == "one-time-code"
        }) || (!self.is_toggle() && names_a_secret(&self.get_attribute("name").unwrap_or_default()))
    }

    /// Fires what a person's edit would, which `bind:value` and `on:input` rely on.
    pub(super) fn announce_change(&self) {
        for (name, composed) in [("input", true), ("change", false)] {
            let init = EventInit::new();
            init.set_bubbles(true);
            init.set_composed(composed);
            _ = Event::new_with_event_init_dict(name, &init)
                .and_then(|event| self.dispatch_event(&event));
        }
    }
}

/// Many payment and sign-in forms have no `autocomplete`, so the name counts too.
fn names_a_secret(name: &str) -> bool {
    let mut spaced = String::new();
    for (before, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if !letter.is_ascii_alphabetic()
            || (letter.is_ascii_uppercase() && before.is_ascii_lowercase())
        {
            spaced.push(' ');
        }
        spaced.extend(
            letter
                .is_ascii_alphabetic()
                .then_some(letter.to_ascii_lowercase()),
        );
    }
    let joined = spaced.replace(' ', "");
    spaced
        .split(' ')
        .any(|word| ["cvv", "cvc", "csc", "otp", "totp", "passwd", "pwd"].contains(&word))
        || [
            "password",
            "cardnumber",
            "ccnum",
            "creditcard",
            "onetimecode",
            "securitycode",
        ]
        .iter()
        .any(|part| joined.contains(part))
}

#[cfg(test)]
mod tests {
    #[test]
    fn secrets_are_known_by_whole_words() {
        for name in [
            "card_number",
            "payment[cardNumber]",
            "CVV2",
            "smsOtp",
            "new-password",
        ] {
            assert!(super::names_a_secret(name), "{name}");
        }
        for name in ["footprint", "card", "passport", "account_number"] {
            assert!(!super::names_a_secret(name), "{name}");
        }
    }
}
