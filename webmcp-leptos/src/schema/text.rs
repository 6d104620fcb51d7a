//! Letter case. In wasm it is JavaScript's, whose tables cost no bytes.

use crate::platform::IN_BROWSER;

pub(crate) fn lower_case(text: &str) -> String {
    if text.is_ascii() {
        text.to_ascii_lowercase()
    } else if IN_BROWSER {
        js_sys::JsString::from(text).to_lower_case().into()
    } else {
        text.to_lowercase()
    }
}
