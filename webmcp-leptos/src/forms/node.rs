//! DOM access that works on any form. A control named `elements`, `matches` or `contains` hides the
//! form's member of that name, so these go through the prototypes.

use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCollection, HtmlFormElement, Node, NodeList};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["Node", "prototype", "contains"], js_name = call)]
    pub(super) fn contains(ancestor: &Node, node: &Node) -> bool;

    #[wasm_bindgen(js_namespace = ["Element", "prototype", "matches"], js_name = call)]
    pub(super) fn is(element: &Element, selector: &str) -> bool;

    #[wasm_bindgen(js_namespace = Reflect, js_name = get)]
    fn get_for(prototype: &JsValue, name: &JsValue, receiver: &JsValue) -> JsValue;
}

thread_local! {
    static PARENT_NODE: JsValue = "parentNode".into();
}

fn inherited(node: &Node, name: &JsValue) -> JsValue {
    get_for(&js_sys::Object::get_prototype_of(node), name, node)
}

pub(super) fn parent(node: &Node) -> Option<Node> {
    let parent = PARENT_NODE.with(|name| inherited(node, name));
    (!parent.is_null()).then(|| parent.unchecked_into())
}

/// The controls, fieldsets and outputs that belong to `form`.
pub(super) fn listed_elements(form: &HtmlFormElement) -> impl Iterator<Item = Element> {
    let listed: HtmlCollection = inherited(form, &"elements".into()).unchecked_into();
    (0..listed.length()).filter_map(move |index| listed.item(index))
}

pub(super) fn elements(list: Option<NodeList>) -> impl Iterator<Item = Element> {
    list.into_iter()
        .flat_map(|list| (0..list.length()).filter_map(move |index| list.get(index)))
        .map(JsCast::unchecked_into)
}

/// An attribute's text, unless it is absent or blank.
pub(super) fn attribute(element: &Element, name: &str) -> Option<String> {
    element
        .get_attribute(name)
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
}
