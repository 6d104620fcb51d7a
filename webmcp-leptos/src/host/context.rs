use js_sys::Reflect;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;

use crate::platform::member;

/// What provides `modelContext`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HostKind {
    /// The browser itself.
    Native,
    /// A polyfill, an extension or an embedding app.
    Script,
}

/// The object that a host gives the page.
#[derive(Clone)]
pub(crate) struct ModelContext(pub(super) JsValue);

impl ModelContext {
    pub(crate) fn find() -> Option<Self> {
        let global = js_sys::global();
        ["document", "navigator"]
            .into_iter()
            .map(|owner| member(&member(&global, owner), "modelContext"))
            .find(|context| member(context, "registerTool").is_function())
            .map(Self)
    }

    /// A polyfill may copy the browser's class to the letter, but it keeps state on the object.
    pub(crate) fn kind(&self) -> HostKind {
        let class = member(&js_sys::global(), "ModelContext");
        let has_no_members = Reflect::own_keys(&self.0).is_ok_and(|keys| keys.length() == 0);
        if member(&self.0, "constructor") == class && has_no_members {
            return HostKind::Native;
        }
        HostKind::Script
    }

    pub(super) fn announces_changes(&self) -> bool {
        self.0.is_instance_of::<EventTarget>()
    }
}
