//! Whether an element is in the document, as a signal.

use leptos::{html::ElementType, prelude::*};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{MutationObserver, MutationObserverInit, Node};

use crate::{page::demand, platform::IN_BROWSER};

thread_local! {
    static DOCUMENT_CHANGED: ArcTrigger = observe_document();
}

fn observe_document() -> ArcTrigger {
    let changed = ArcTrigger::new();
    let for_observer = changed.clone();
    let callback = Closure::<dyn Fn()>::new(move || for_observer.notify()).into_js_value();
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    let observer = MutationObserver::new(callback.unchecked_ref());
    _ = observer.and_then(|observer| observer.observe_with_options(&document(), &options));
    changed
}

/// A native test renders nothing, so there it is true.
pub(super) fn is_present<E>(node_ref: NodeRef<E>) -> ArcSignal<bool>
where
    E: ElementType<Output: JsCast + Clone> + 'static,
{
    if !IN_BROWSER {
        return true.into();
    }
    let node_ref = SendWrapper::new(node_ref);
    let is_present = ArcMemo::new(move |_| {
        // A visitor without an agent is spared the observer.
        if demand::is_wanted() {
            DOCUMENT_CHANGED.with(Track::track);
        }
        let element = node_ref.try_get().flatten();
        element.is_some_and(|element| element.unchecked_ref::<Node>().is_connected())
    });
    is_present.into()
}
