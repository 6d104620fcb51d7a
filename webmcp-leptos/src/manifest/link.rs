use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

use crate::{
    ToolError,
    platform::{IN_BROWSER, member},
};

/// Clicks a link, which a router takes if there is one. Returns the path, query and fragment that
/// it leads to.
pub(super) fn follow_link(url: impl FnOnce() -> String) -> Result<String, ToolError> {
    let click = || -> Result<String, JsValue> {
        let link: HtmlElement = document().create_element("a")?.unchecked_into();
        link.set_attribute("href", &url())?;
        document()
            .body()
            .ok_or(JsValue::NULL)?
            .append_child(&link)?;
        link.click();
        link.remove();
        let parts = ["pathname", "search", "hash"].map(|part| member(&link, part).as_string());
        Ok(parts.into_iter().flatten().collect())
    };
    let followed = IN_BROWSER.then(click).and_then(Result::ok);
    followed.ok_or_else(|| ToolError::failed("There is no page to open a link in."))
}
