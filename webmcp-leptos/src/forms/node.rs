//! DOM access that works on any form. A control named `elements`, `matches` or `contains` hides the
//! form's member of that name, so these go through the prototypes.

use js_sys::Object;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlCollection, HtmlFormElement, Node, NodeList};

use crate::platform::invoke;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = ["Node", "prototype", "contains"], js_name = call)]
    pub(super) fn contains(ancestor: &Node, node: &Node) -> bool;

    #[wasm_bindgen(js_namespace = ["Element", "prototype", "matches"], js_name = call)]
    pub(super) fn is(element: &Element, selector: &str) -> bool;

    #[wasm_bindgen(js_namespace = ["Element", "prototype", "getAttribute"], js_name = call)]
    pub(super) fn raw_attribute(element: &Element, name: &str) -> Option<String>;

    #[wasm_bindgen(js_namespace = ["Element", "prototype", "setAttribute"], js_name = call)]
    fn set_attribute(element: &Element, name: &str, value: &str);

    #[wasm_bindgen(js_namespace = ["Element", "prototype", "removeAttribute"], js_name = call)]
    fn remove_attribute(element: &Element, name: &str);

    #[wasm_bindgen(js_namespace = CSS)]
    fn supports(condition: &str) -> bool;

    #[wasm_bindgen(js_namespace = Reflect, js_name = get)]
    fn get_for(prototype: &JsValue, name: &JsValue, receiver: &JsValue) -> JsValue;
}

thread_local! {
    static PARENT_NODE: JsValue = "parentNode".into();
}

fn inherited(node: &Node, name: &JsValue) -> JsValue {
    get_for(&Object::get_prototype_of(node), name, node)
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
    raw_attribute(element, name)
        .map(|text| text.trim().to_owned())
        .filter(|text| !text.is_empty())
}

/// Sets or removes an attribute, unless it is like that already.
pub(crate) fn put_attribute(element: &Element, name: &str, value: Option<&str>) {
    match value {
        _ if value == raw_attribute(element, name).as_deref() => {}
        Some(value) => set_attribute(element, name, value),
        None => remove_attribute(element, name),
    }
}

/// The elements below `root` that match `selector`.
pub(super) fn select(root: &Element, selector: &str) -> impl Iterator<Item = Element> + use<> {
    let found = invoke(root, "querySelectorAll", &selector.into());
    elements(found.map(JsCast::unchecked_into))
}

/// Options for a browser's method, from their JSON.
pub(super) fn options(json: &str) -> JsValue {
    js_sys::JSON::parse(json).unwrap_or_default()
}

/// Whether the browser itself makes tools of forms, as Chromium does.
pub(crate) fn has_form_tools() -> bool {
    supports("selector(:tool-form-active)")
}
