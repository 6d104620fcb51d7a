use std::{cell::Cell, rc::Rc};

use leptos::prelude::{document, window};
use wasm_bindgen::JsValue;
use web_sys::{MouseEvent, MouseEventInit};

use crate::{ToolError, dom::Listener, page::runtime};

/// Clicks a link, which a router takes if there is one. Returns whether one did.
///
/// Otherwise the browser follows it a task later, as Chromium can lose an answer that is given
/// after a navigation has begun.
pub(super) fn follow_link(url: impl FnOnce() -> String) -> Result<bool, ToolError> {
    let click = || -> Result<bool, JsValue> {
        let (url, link) = (url(), document().create_element("a")?);
        link.set_attribute("href", &url)?;
        document()
            .body()
            .ok_or(JsValue::NULL)?
            .append_child(&link)?;
        let is_postponed = Rc::new(Cell::new(false));
        let postpone = is_postponed.clone();
        let _last = Listener::new(&window(), "click", move |event| {
            postpone.set(!event.default_prevented());
            event.prevent_default();
        });
        let init = MouseEventInit::new();
        init.set_bubbles(true);
        init.set_cancelable(true);
        let unhandled = link
            .dispatch_event(&MouseEvent::new_with_mouse_event_init_dict("click", &init)?.into());
        link.remove();
        if is_postponed.get() {
            runtime::spawn(Box::pin(async move {
                runtime::next_task().await;
                _ = window().location().assign(&url);
            }));
        }
        Ok(!unhandled? && !is_postponed.get())
    };
    runtime::IN_BROWSER
        .then(click)
        .and_then(Result::ok)
        .ok_or_else(|| ToolError::failed("There is no page to open a link in."))
}
