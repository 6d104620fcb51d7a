//! Showing the user a form that waits for them.

use std::{cell::RefCell, rc::Rc};

use leptos::prelude::document;
use web_sys::{CssStyleSheet, Event, HtmlFormElement};

use crate::{
    forms::{
        events::{listen_first, mark_as_agent_invoked},
        node::{attribute, is, options, put_attribute},
    },
    platform::{Listener, invoke, member},
};

/// It has no specificity, so that any rule of the page's wins.
const STYLE: &str = ":where(form[data-tool-active]){outline:2px dashed;outline-offset:4px}";
const ACTIVE: &str = "data-tool-active";

/// Stands in for `:tool-form-active`: an agent has filled the form, and it waits for the user.
#[derive(Default)]
pub(crate) struct Mark(Rc<RefCell<Option<Marked>>>);

struct Marked {
    form: HtmlFormElement,
    _listeners: [Listener; 2],
}

impl Drop for Marked {
    fn drop(&mut self) {
        put_attribute(&self.form, ACTIVE, None);
    }
}

impl Mark {
    pub(crate) fn clear(&self) {
        self.0.take();
    }

    /// Shows the form to the user, and marks it until it is sent or reset.
    pub(crate) fn set(&self, form: &HtmlFormElement) {
        let listeners = ["submit", "reset"].map(|name| {
            let marked = Rc::downgrade(&self.0);
            let unmark = move |event: Event| {
                if name == "submit" {
                    // The agent has its answer already, but the page's code may expect these.
                    mark_as_agent_invoked(&event, Box::new(drop));
                }
                marked.upgrade().and_then(|marked| marked.take());
            };
            listen_first(form, name, Box::new(unmark))
        });
        self.0.replace(Some(Marked {
            form: form.clone(),
            _listeners: listeners,
        }));
        put_attribute(form, ACTIVE, Some(""));
        add_style(form);
        draw_attention(form);
    }
}

fn add_style(form: &HtmlFormElement) {
    thread_local! {
        static SHEET: Option<CssStyleSheet> =
            CssStyleSheet::new().ok().filter(|sheet| sheet.replace_sync(STYLE).is_ok());
    }
    let Some(sheet) = SHEET.with(Clone::clone) else {
        return;
    };
    let adopted = member(&form.get_root_node(), "adoptedStyleSheets");
    if invoke(&adopted, "includes", &sheet).is_some_and(|found| found.is_falsy()) {
        invoke(&adopted, "push", &sheet);
    }
}

/// The focus stays where it is, as the user's next key would press whatever took it.
fn draw_attention(form: &HtmlFormElement) {
    let name = attribute(form, "tooltitle").or_else(|| attribute(form, "aria-label"));
    let name = name.unwrap_or("a form".into());
    let news = format!("Your assistant has filled in {name} for you to review.");
    invoke(form, "ariaNotify", &news.into());
    let is_typing = document()
        .active_element()
        .is_some_and(|focused| is(&focused, ":read-write"));
    if !is_typing {
        invoke(form, "scrollIntoView", &options(r#"{"block":"nearest"}"#));
    }
}
