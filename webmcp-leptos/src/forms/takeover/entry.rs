//! One form's takeover: parking the attributes of the browser's own tool, and giving them back.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use web_sys::{Element, HtmlFormElement};

use super::tool::FormTool;
use crate::forms::{
    node::{attribute, has_form_tools, put_attribute, raw_attribute},
    settings::Settings,
};

/// A form that is or may become a tool.
pub(super) struct Entry {
    pub(super) id: u32,
    pub(super) form: HtmlFormElement,
    /// From `tool_form`.
    pub(super) settings: RefCell<Option<Rc<Settings>>>,
    /// The name that the author wrote by hand and we parked.
    authored: RefCell<Option<String>>,
    /// The browser is still letting go of the name.
    pub(super) parking: Cell<bool>,
    pub(super) tool: RefCell<Option<FormTool>>,
    /// Labels and controls outside the form.
    pub(super) outside: RefCell<Vec<Element>>,
}

impl Entry {
    pub(super) fn new(id: u32, form: HtmlFormElement) -> Self {
        let (settings, authored, parking, tool, outside) = Default::default();
        Self {
            id,
            form,
            settings,
            authored,
            parking,
            tool,
            outside,
        }
    }

    /// Puts the form in the charge of a `tool_form`.
    pub(super) fn configure(&self, settings: Rc<Settings>) {
        self.settings.replace(Some(settings));
        self.authored.take();
        self.tool.take();
    }

    /// Whether its markup names it. A name that was parked for someone else does not count, as it
    /// may stand for a confirm gate that we know nothing of.
    pub(super) fn is_named(&self) -> bool {
        let name = raw_attribute(&self.form, "toolname");
        name.is_some_and(|name| !name.is_empty() || self.authored.borrow().is_some())
    }

    pub(super) fn settings(&self) -> Rc<Settings> {
        let settings = self.settings.borrow().clone();
        settings.unwrap_or_else(|| Rc::new(Settings::new(None)))
    }

    fn move_attribute(&self, from: &str, to: &str) {
        if let Some(value) = raw_attribute(&self.form, from) {
            put_attribute(&self.form, to, Some(&value));
            put_attribute(&self.form, from, None);
        }
    }

    /// Ends the browser's own tool for the form. Returns whether there was one.
    pub(super) fn park(&self) -> bool {
        // A polyfill takes a described form with an empty name for a mistake.
        if !has_form_tools() {
            self.move_attribute("tooldescription", "data-tooldescription");
        }
        let name = raw_attribute(&self.form, "toolname").filter(|name| !name.is_empty());
        let Some(name) = name else { return false };
        // Removing the attribute would fail Lighthouse's audit, and with a name Chromium would
        // take the tool back at the next change to a control.
        put_attribute(&self.form, "data-toolname", Some(&name));
        put_attribute(&self.form, "toolname", Some(""));
        let is_by_hand = self.settings.borrow().is_none();
        self.authored.replace(is_by_hand.then_some(name));
        self.parking.set(true);
        true
    }

    pub(super) fn give_back(&self) {
        if self.authored.take().is_some() {
            self.move_attribute("data-tooldescription", "tooldescription");
            self.move_attribute("data-toolname", "toolname");
        }
    }

    /// The app has removed or emptied `toolname`, so there is no name to give back.
    pub(super) fn give_up_name(&self) {
        if attribute(&self.form, "toolname").is_none() && self.authored.take().is_some() {
            put_attribute(&self.form, "data-toolname", None);
        }
    }
}
