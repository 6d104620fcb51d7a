//! Small DOM helpers.

use wasm_bindgen::prelude::*;
use web_sys::{Event, EventTarget};

use super::target::IN_BROWSER;

/// An event listener that is removed when dropped. Unlike gloo-events's, its handler may be
/// re-entered, as when it causes the event that it listens to.
#[must_use]
pub(crate) struct Listener {
    target: EventTarget,
    event: &'static str,
    capture: bool,
    callback: Closure<dyn Fn(Event)>,
}

impl Listener {
    pub(crate) fn new(
        target: &EventTarget,
        event: &'static str,
        handler: impl Fn(Event) + 'static,
    ) -> Self {
        Self::add(target, event, false, Box::new(handler))
    }

    pub(crate) fn capturing(
        target: &EventTarget,
        event: &'static str,
        handler: impl Fn(Event) + 'static,
    ) -> Self {
        Self::add(target, event, true, Box::new(handler))
    }

    fn add(
        target: &EventTarget,
        event: &'static str,
        capture: bool,
        handler: Box<dyn Fn(Event)>,
    ) -> Self {
        let callback = Closure::wrap(handler);
        _ = target.add_event_listener_with_callback_and_bool(
            event,
            callback.as_ref().unchecked_ref(),
            capture,
        );
        Self {
            target: target.clone(),
            event,
            capture,
            callback,
        }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.callback.as_ref().unchecked_ref();
        _ = self.target.remove_event_listener_with_callback_and_bool(
            self.event,
            callback,
            self.capture,
        );
    }
}

/// Gives `host` a shadow root with its own styles. A constructed sheet passes `style-src 'self'`.
pub(crate) fn styled_shadow(
    host: &web_sys::Element,
    css: &str,
) -> Result<web_sys::ShadowRoot, JsValue> {
    let shadow =
        host.attach_shadow(&web_sys::ShadowRootInit::new(web_sys::ShadowRootMode::Open))?;
    let sheet = web_sys::CssStyleSheet::new()?;
    sheet.replace_sync(css)?;
    js_sys::Reflect::set(
        &shadow,
        &"adoptedStyleSheets".into(),
        &js_sys::Array::of1(&sheet),
    )?;
    Ok(shadow)
}

/// The path, query and fragment of the page. Outside a browser it is empty.
pub(crate) fn location() -> String {
    if !IN_BROWSER {
        return String::new();
    }
    // Each of the browser's getters costs more than cutting the origin off here.
    let url = leptos::prelude::location().href().unwrap_or_default();
    let path = url.match_indices('/').nth(2).map_or(0, |(start, _)| start);
    url[path..].into()
}
