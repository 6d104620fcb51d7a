//! The words that a page gives its controls.

use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

use super::{control::Control, visibility::widget_of};
use crate::forms::node::{attribute, is};

/// Reads labels, and remembers the elements that it read, as a change to them changes the schema.
#[derive(Default)]
pub(crate) struct Labels {
    pub(super) sources: Vec<Element>,
}

impl Labels {
    fn join(&mut self, sources: impl Iterator<Item = Element>, separator: &str) -> Option<String> {
        let start = self.sources.len();
        self.sources.extend(sources);
        let texts: Vec<_> = self.sources[start..]
            .iter()
            .map(text)
            .filter(|text| !text.is_empty())
            .collect();
        (!texts.is_empty()).then(|| texts.join(separator))
    }

    pub(crate) fn referenced(&mut self, element: &Element, relation: &str) -> Option<String> {
        let ids = element.get_attribute(relation)?;
        let root: web_sys::Document = element.get_root_node().unchecked_into();
        self.join(
            ids.split_ascii_whitespace()
                .filter_map(|id| root.get_element_by_id(id)),
            " ",
        )
    }

    fn aria_name(&mut self, element: &Element) -> Option<String> {
        self.referenced(element, "aria-labelledby")
            .or_else(|| attribute(element, "aria-label"))
    }

    /// What a person sees or hears as the control's name.
    pub(super) fn name(&mut self, control: &Control) -> Option<String> {
        self.join(control.labels().into_iter(), "; ")
            .or_else(|| self.aria_name(control))
            .or_else(|| self.name(widget_of(control)?.unchecked_ref()))
    }

    pub(super) fn describe(&mut self, control: &Control) -> Option<String> {
        attribute(control, "toolparamdescription")
            .or_else(|| self.name(control))
            .or_else(|| attribute(control, "aria-description"))
            .or_else(|| self.referenced(control, "aria-describedby"))
            .or_else(|| attribute(control, "placeholder"))
            .or_else(|| attribute(control, "title"))
            .or_else(|| self.of_container(std::slice::from_ref(control)))
    }

    /// The description of radios or checkboxes, whose own labels name the choices.
    pub(super) fn describe_group(&mut self, group: &[Control]) -> Option<String> {
        let on_container =
            container(group).and_then(|container| attribute(&container, "toolparamdescription"));
        on_container
            .or_else(|| {
                group
                    .iter()
                    .find_map(|control| attribute(control, "toolparamdescription"))
            })
            .or_else(|| self.of_container(group))
    }

    fn of_container(&mut self, controls: &[Control]) -> Option<String> {
        let container = container(controls)?;
        self.aria_name(&container).or_else(|| {
            self.join(
                container
                    .query_selector(":scope > legend")
                    .ok()?
                    .into_iter(),
                "",
            )
        })
    }
}

/// The nearest fieldset or ARIA group that holds all of `controls`.
fn container(controls: &[Control]) -> Option<Element> {
    let nearest = |element: &Element| {
        element
            .parent_element()?
            .closest("fieldset, [role=group], [role=radiogroup]")
            .ok()?
    };
    std::iter::successors(nearest(controls.first()?), nearest)
        .find(|group| controls.iter().all(|control| group.contains(Some(control))))
}

/// An element's text on one line, without the contents of controls and hidden parts.
pub(crate) fn text(element: &Element) -> String {
    fn collect(parent: &Node, text: &mut String) {
        for node in std::iter::successors(parent.first_child(), Node::next_sibling) {
            match node.node_type() {
                Node::TEXT_NODE => *text += &node.node_value().unwrap_or_default(),
                Node::ELEMENT_NODE => {
                    const SKIPPED: &str = "br, input, select, textarea, button, output, script, style, [hidden], [aria-hidden=true], label [aria-live], label [role=status]";
                    if is(node.unchecked_ref(), SKIPPED) {
                        text.push(' ')
                    } else {
                        collect(&node, text)
                    }
                }
                _ => {}
            }
        }
    }
    let mut text = String::new();
    collect(element, &mut text);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What to call a control or a widget that is no field.
pub(crate) fn known_as(element: &Element) -> String {
    let label = Labels::default().name(element.unchecked_ref());
    let mut attributes = ["name", "placeholder", "id", "role"].into_iter();
    label
        .or_else(|| attributes.find_map(|name| attribute(element, name)))
        .unwrap_or("a field".into())
}
