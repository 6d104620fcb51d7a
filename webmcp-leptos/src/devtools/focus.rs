//! Keeps the keyboard's focus in the panel when the element that has it goes away.

use std::{cell::RefCell, rc::Rc};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, MutationObserver, MutationObserverInit};

use crate::platform::Listener;

/// Where the focus goes instead, best first.
const REFUGES: [&str; 3] = [".row[tabindex='0']", "[aria-selected=true]", ".launcher"];

/// `container` is in the shadow root of `host`. It lasts until the current owner's cleanup.
pub(super) fn keep_inside(host: &Element, container: &Element) -> Result<(), JsValue> {
    let focused = Rc::new(RefCell::new(None::<Element>));
    let remember = Listener::new(container, "focusin", {
        let focused = focused.clone();
        move |event| _ = focused.replace(Some(event_target(&event)))
    });
    let forget = Listener::capturing(&document(), "pointerdown", {
        let (focused, host) = (focused.clone(), host.clone());
        move |event| {
            if event_target::<Element>(&event) != host {
                focused.take();
            }
        }
    });
    let rescue = Closure::<dyn Fn()>::new({
        let container = container.clone();
        move || {
            let lost = focused.borrow_mut().take_if(|last| !last.is_connected());
            if lost.is_some() && nothing_has_focus() {
                focus_a_refuge(&container);
            }
        }
    });

    let observer = MutationObserver::new(rescue.as_ref().unchecked_ref())?;
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    observer.observe_with_options(container, &options)?;
    let kept = SendWrapper::new((observer, rescue, remember, forget));
    on_cleanup(move || kept.0.disconnect());
    Ok(())
}

fn nothing_has_focus() -> bool {
    document().active_element() == document().body().map(Element::from)
}

fn focus_a_refuge(container: &Element) {
    let find = |selector| container.query_selector(selector).ok().flatten();
    if let Some(refuge) = REFUGES.into_iter().find_map(find) {
        _ = refuge.unchecked_ref::<HtmlElement>().focus();
    }
}
