//! Which controls hold credentials.

use js_sys::{Array, WeakMap};
use wasm_bindgen::prelude::*;
use web_sys::HtmlFormElement;

use super::{control::Control, labels::Labels};
use crate::forms::node::attribute;

/// Secrets as whole words, as the end of a word, and anywhere whatever the separators.
const WORDS: &str = "cvv cvc csc otp totp pwd pin pincode mfa";
const ENDINGS: &str = "token secret";
const PARTS: &str = "password passwd passcode passphrase apikey accesskey privatekey secretkey \
    onetimecode recoverycode backupcode verificationcode securitycode authcode cardnum cardno \
    cardexp ccnum ccexp creditcard";

thread_local! {
    /// For each form, the names that have been a password's. A "show password" button turns the
    /// control into a text input, or replaces it with one.
    static PASSWORDS: WeakMap = WeakMap::new();
}

pub(super) fn is_secret(control: &Control, form: &HtmlFormElement) -> bool {
    let purpose = attribute(control, "autocomplete").unwrap_or_default();
    let is_secret_purpose = |token: &str| {
        token.starts_with("cc-") || token.ends_with("-password") || token == "one-time-code"
    };
    let is_named_as_one = || {
        let label = Labels::default().name(control);
        let names = [attribute(control, "name"), attribute(control, "id"), label];
        names.iter().flatten().any(|name| names_a_secret(name))
    };
    was_ever_a_password(control, form)
        || purpose
            .to_ascii_lowercase()
            .split(' ')
            .any(is_secret_purpose)
        || (!control.is_toggle() && is_named_as_one())
}

fn was_ever_a_password(control: &Control, form: &HtmlFormElement) -> bool {
    let known = PASSWORDS.with(|all| all.get(form.unchecked_ref()));
    let known: Array = known.dyn_into().unwrap_or_default();
    let name = attribute(control, "name").map_or_else(|| control.into(), JsValue::from);
    if control.kind() == "password" && !known.includes(&name, 0) {
        known.push(&name);
        PASSWORDS.with(|all| all.set(form.unchecked_ref(), &known));
    }
    known.includes(&name, 0)
}

fn names_a_secret(name: &str) -> bool {
    let spaced = in_words(name);
    let joined = spaced.replace(' ', "");
    let is_secret_word = |word: &str| {
        WORDS.split(' ').any(|secret| word == secret)
            || ENDINGS.split(' ').any(|secret| word.ends_with(secret))
    };
    spaced.split(' ').any(is_secret_word) || PARTS.split(' ').any(|part| joined.contains(part))
}

/// `name` in lower case, with a space for each separator and at each hump.
fn in_words(name: &str) -> String {
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && before.is_ascii_lowercase() {
            spaced.push(' ');
        }
        let is_separator = letter.is_ascii() && !letter.is_ascii_alphabetic();
        spaced.push(if is_separator {
            ' '
        } else {
            letter.to_ascii_lowercase()
        });
        before = letter;
    }
    spaced
}

#[cfg(test)]
mod tests {
    #[test]
    fn secrets_are_known_in_any_spelling() {
        let secrets = "card_number,payment[cardNumber],CVV2,smsOtp,new-password,APIKey,api key,\
            accesstoken,CLIENT_SECRET,Your PIN,passCode,recovery-codes,One-time code";
        for name in secrets.split(',') {
            assert!(super::names_a_secret(name), "{name}");
        }
        let others = "footprint,card,passport,account_number,shipping,secretary,max_tokens,piña";
        for name in others.split(',') {
            assert!(!super::names_a_secret(name), "{name}");
        }
    }
}
