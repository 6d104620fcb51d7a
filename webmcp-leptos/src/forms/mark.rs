use std::{cell::RefCell, rc::Rc};

use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlFormElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{reading::Reading, submit};
use crate::platform::Listener;

const ACTIVE: &str = "data-tool-active";

/// Stands in for `:tool-form-active`: an agent has filled the form, and it waits for the user.
#[derive(Default)]
pub(super) struct Mark(Rc<RefCell<Option<Marked>>>);

struct Marked {
    form: HtmlFormElement,
    _listeners: [Listener; 2],
}

impl Drop for Marked {
    fn drop(&mut self) {
        _ = self.form.remove_attribute(ACTIVE);
    }
}

impl Mark {
    pub(super) fn clear(&self) {
        self.0.take();
    }

    /// Shows the form to the user, and marks it until it is sent or reset.
    pub(super) fn set(&self, reading: &Reading) {
        let form = &reading.form;
        let listeners = ["submit", "reset"].map(|name| {
            let marked = Rc::downgrade(&self.0);
            submit::listen_first(form, name, move |event| {
                if name == "submit" {
                    // The agent has its answer already, but the page's code may expect these.
                    submit::mark_as_agent_invoked(&event, drop);
                }
                marked.upgrade().and_then(|marked| marked.take());
            })
        });
        self.0.replace(Some(Marked {
            form: form.clone(),
            _listeners: listeners,
        }));
        _ = form.set_attribute(ACTIVE, "");

        if let Some((_, button)) = reading
            .buttons
            .iter()
            .find(|(_, button)| reading.can_press(button))
        {
            _ = button.unchecked_ref::<HtmlElement>().focus();
        }
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        form.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
