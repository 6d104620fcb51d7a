//! Sorting a form's controls into fields, buttons and the rest.

use std::rc::Rc;

use leptos::prelude::untrack;
use rustc_hash::FxHashMap;
use serde_json::Value;
use web_sys::{Element, HtmlFormElement};

use super::{
    buttons,
    control::{Control, controls_of},
    field::{Field, Kind},
    keys::keys_for,
    labels::known_as,
    secrets::is_secret,
    visibility::{can_be_seen, has_shown_label, is_shown, widget_of},
};
use crate::{
    forms::{
        node::{attribute, is, select},
        settings::Settings,
    },
    json::object,
};

/// What a script makes of other elements for people to fill in.
const WIDGETS: &str = ":is([role=combobox], [role=slider], [role=spinbutton], [role=switch], \
    [role=checkbox], [role=textbox], [contenteditable=true]):not(input, select, textarea, :has(input, select))";

pub(crate) struct Reading {
    pub(crate) form: HtmlFormElement,
    pub(crate) settings: Rc<Settings>,
    pub(crate) fields: Vec<Field>,
    /// Every control that is not part of a field, buttons aside.
    pub(crate) withheld: Vec<Control>,
    /// The submit buttons that differ, by the label that the agent knows them by.
    pub(crate) buttons: Vec<(String, Control)>,
    pub(crate) auto_submit: bool,
}

impl Reading {
    pub(crate) fn of(form: &HtmlFormElement, settings: &Rc<Settings>) -> Self {
        let mut reading = Self {
            form: form.clone(),
            settings: settings.clone(),
            fields: Vec::new(),
            withheld: Vec::new(),
            buttons: Vec::new(),
            auto_submit: is(form, "[toolautosubmit], [data-toolautosubmit]"),
        };
        let groups = reading.sort_controls();
        // A bound field without a control has no place in the form's order.
        for binding in &settings.bindings {
            if !groups.iter().any(|(name, _)| *name == binding.name) {
                reading.add_field(binding.name.clone(), Vec::new());
            }
        }
        for (name, controls) in groups {
            reading.add_field(name, controls);
        }
        let names: Vec<_> = reading.fields.iter().map(|field| &*field.name).collect();
        let keys = keys_for(&names);
        for (field, key) in reading.fields.iter_mut().zip(keys) {
            field.key = key;
        }
        reading
    }

    /// The same form as it is now.
    pub(crate) fn again(&self) -> Self {
        Self::of(&self.form, &self.settings)
    }

    /// Keeps the buttons and what is withheld, and returns the other controls by name.
    fn sort_controls(&mut self) -> Vec<(String, Vec<Control>)> {
        let (mut groups, mut positions) = (Vec::<(_, Vec<_>)>::new(), FxHashMap::default());
        let mut submit_buttons = Vec::new();
        for control in controls_of(&self.form) {
            match (control.kind().as_str(), attribute(&control, "name")) {
                ("submit" | "image", _) => submit_buttons.push(control),
                ("button" | "reset", _) => {}
                (_, Some(name)) if self.is_offered(&control, &name) => {
                    let at = *positions.entry(name.clone()).or_insert(groups.len());
                    match groups.get_mut(at) {
                        Some((_, group)) => group.push(control),
                        None => groups.push((name, vec![control])),
                    }
                }
                _ => self.withheld.push(control),
            }
        }
        self.buttons = buttons::distinct(submit_buttons, &self.form);
        groups
    }

    /// Binding or describing a control is the author's way to offer it in any case.
    fn is_offered(&self, control: &Control, name: &str) -> bool {
        let is_for_people = self.is_for_people(control);
        let is_bound = self
            .settings
            .bindings
            .iter()
            .any(|binding| binding.name == name);
        // What is typed into a combobox is only a search for its value.
        let is_combobox = is(control, "input[role=combobox]:not([list])");
        is_bound
            || attribute(control, "toolparamdescription").is_some()
            || (is_for_people
                && !is_combobox
                && !control.is_read_only()
                && can_be_seen(control, &self.form))
    }

    fn is_for_people(&self, control: &Control) -> bool {
        !is_secret(control, &self.form) && !is(control, "[type=hidden], [type=file], :disabled")
    }

    fn add_field(&mut self, name: String, all: Vec<Control>) {
        let (settings, mut controls) = (&self.settings, all.clone());
        let kind = match settings
            .bindings
            .iter()
            .rfind(|binding| binding.name == name)
        {
            Some(binding) => Kind::Bound(binding.clone()),
            None => Kind::of(&mut controls),
        };
        if controls.len() < all.len() {
            let dropped = all
                .into_iter()
                .filter(|control| !controls.contains(control));
            self.withheld.extend(dropped);
        }
        let choices = settings.choices.iter().rfind(|(other, _)| *other == name);
        let limit = choices.map(|(_, choices)| untrack(&**choices));
        self.fields.push(Field {
            name,
            key: String::new(),
            controls,
            kind,
            limit,
        });
    }

    /// Every control but the buttons.
    pub(crate) fn controls(&self) -> impl Iterator<Item = &Control> {
        let offered = self.fields.iter().flat_map(|field| &field.controls);
        offered.chain(&self.withheld)
    }

    /// The key that names the submit button, if the agent has to choose one.
    pub(crate) fn button_key(&self) -> Option<String> {
        let mut key = String::from("submit_button");
        while self.fields.iter().any(|field| field.key == key) {
            key.push('_');
        }
        (self.auto_submit && self.buttons.len() > 1).then_some(key)
    }

    /// What each field holds, by its name.
    pub(crate) fn values(&self) -> Value {
        object(self.fields.iter().map(|field| (&field.name, field.value())))
    }

    /// A form's only button may be hidden, for the Enter key to use.
    pub(crate) fn can_press(&self, button: &Control) -> bool {
        !button.is_disabled() && (self.buttons.len() == 1 || is_shown(button, &self.form))
    }

    /// The labels of the plain buttons, if they are a person's only way on, as on a wizard's
    /// first step.
    pub(crate) fn only_ways_on(&self) -> Vec<String> {
        let is_shown = |control: &Control| is_shown(control, &self.form);
        if self.buttons.iter().any(|(_, button)| is_shown(button)) {
            return Vec::new();
        }
        let mut inputs = self.controls().filter(|control| control.kind() != "hidden");
        if let (Some(_), None) = (inputs.next(), inputs.next()) {
            // The Enter key sends a form of one input.
            return Vec::new();
        }
        let plain = controls_of(&self.form).filter(|control| control.kind() == "button");
        plain
            .filter(is_shown)
            .map(|button| buttons::label_of(&button))
            .collect()
    }

    /// The labels of the controls that a person can use and an agent cannot, unless there is a bound
    /// field for each.
    pub(crate) fn left_out(&self) -> Vec<String> {
        let form = &self.form;
        let is_usable = |control: &&Control| {
            let is_seen = can_be_seen(control, form) || has_shown_label(control, form);
            let is_display = control.is_read_only() && !is(control, "[role=combobox]");
            self.is_for_people(control) && !is_display && (is_seen || control.kind() == "range")
        };
        let controls = self.withheld.iter().filter(is_usable);
        let widgets = select(form, WIDGETS).filter(|widget| is_shown(widget, form));
        let stand_ins: Vec<_> = self.controls().filter_map(widget_of).collect();
        let left_out = controls
            .map(|control| Element::clone(control))
            .chain(widgets);
        let left_out = left_out.filter(|element| !stand_ins.contains(element));
        let labels: Vec<_> = left_out.map(|element| known_as(&element)).collect();
        let unplaced = self.fields.iter().filter(|field| field.controls.is_empty());
        if labels.len() > unplaced.count() {
            labels
        } else {
            Vec::new()
        }
    }
}
