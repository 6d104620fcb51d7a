//! The default dialog. It is plain DOM on `body`, so it needs no set-up and works in islands.

use gloo_timers::callback::Timeout;
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlDialogElement, Node};

use super::{ConfirmOptions, Prompt, prompt::GUARD_TIME};
use crate::platform::{Listener, member, styled_shadow};

/// Closes when dropped.
pub(super) struct Dialog {
    host: Element,
    dialog: HtmlDialogElement,
    _listeners: [Listener; 4],
    _arming: Timeout,
}

impl Dialog {
    pub(super) fn open(prompt: &Prompt, options: &ConfirmOptions) -> Result<Self, JsValue> {
        let host = document().create_element("webmcp-confirm")?;
        let shadow = styled_shadow(&host, include_str!("dialog.css"))?;
        let described = [
            ("role", "alertdialog"),
            ("aria-labelledby", "title"),
            ("aria-describedby", "message"),
        ];
        let dialog = add(&shadow, "dialog", "", &described)?;
        add(&dialog, "h2", &options.title, &[("id", "title")])?;
        add(
            &dialog,
            "p",
            prompt.message(),
            &[("id", "message"), ("dir", "auto"), ("tabindex", "0")],
        )?;
        let buttons = add(&dialog, "div", "", &[])?;
        let deny = add(&buttons, "button", &options.deny, &[("autofocus", "")])?;
        let allow = add(
            &buttons,
            "button",
            &options.allow,
            &[("id", "allow"), ("aria-disabled", "true")],
        )?;

        let (allowed, denied, closed) = (prompt.clone(), prompt.clone(), prompt.clone());
        let listeners = [
            Listener::new(&allow, "click", move |click| {
                allowed.allow(click.unchecked_ref())
            }),
            Listener::new(&deny, "click", move |_| denied.deny()),
            Listener::new(&dialog, "close", move |_| closed.deny()),
            ignore_early_keys(&dialog, prompt.clone()),
        ];
        let arming = Timeout::new(GUARD_TIME.as_millis() as u32, move || {
            _ = allow.remove_attribute("aria-disabled")
        });
        let opened = Self {
            host,
            dialog: dialog.unchecked_into(),
            _listeners: listeners,
            _arming: arming,
        };
        document()
            .body()
            .ok_or(JsValue::NULL)?
            .append_child(&opened.host)?;
        opened.dialog.show_modal()?;
        Ok(opened)
    }
}

impl Drop for Dialog {
    fn drop(&mut self) {
        // Closing first gives the focus back to where it was.
        self.dialog.close();
        self.host.remove();
    }
}

/// The dialog takes the focus, so what the user was typing lands on its button.
fn ignore_early_keys(dialog: &Element, prompt: Prompt) -> Listener {
    Listener::capturing(dialog, "keydown", move |key| {
        if prompt.is_too_early(&key) || member(&key, "repeat") == true {
            key.prevent_default();
        }
    })
}

fn add(
    parent: &Node,
    tag: &str,
    text: &str,
    attributes: &[(&str, &str)],
) -> Result<Element, JsValue> {
    let element = document().create_element(tag)?;
    element.set_text_content(Some(text));
    for (name, value) in attributes {
        element.set_attribute(name, value)?;
    }
    parent.append_child(&element)?;
    Ok(element)
}
