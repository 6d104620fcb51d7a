//! Telling open calls that the page is about to unload, as an answer after that is lost.

use std::cell::{Cell, RefCell};

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget};

use crate::{
    platform::{IN_BROWSER, Listener, member},
    tool::ToolContext,
};

thread_local! {
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    /// The calls that have no answer yet.
    static WATCHING: RefCell<Vec<ToolContext>> = const { RefCell::new(Vec::new()) };
    /// The Navigation API's last report. It has none for a load that the browser starts.
    static LAST_NAVIGATION: Cell<Option<Event>> = const { Cell::new(None) };
}

/// Tells a call of an unload, until this is dropped.
pub(super) struct UnloadWatch(u64);

impl UnloadWatch {
    pub(super) fn new(call: &ToolContext) -> Self {
        if IN_BROWSER && !IS_LISTENING.replace(true) {
            listen();
        }
        WATCHING.with_borrow_mut(|calls| calls.push(call.clone()));
        Self(call.id())
    }
}

impl Drop for UnloadWatch {
    fn drop(&mut self) {
        _ = WATCHING.try_with(|calls| calls.borrow_mut().retain(|call| call.id() != self.0));
    }
}

/// Only `beforeunload` says that a load goes ahead, and only `navigate` says where to.
fn listen() {
    let window = window();
    if let Ok(navigation) = member(&window, "navigation").dyn_into::<EventTarget>() {
        let remember = |event| LAST_NAVIGATION.set(Some(event));
        std::mem::forget(Listener::new(&navigation, "navigate", remember));
    }
    std::mem::forget(Listener::capturing(&window, "beforeunload", tell_calls));
}

fn tell_calls(unload: Event) {
    let destination = LAST_NAVIGATION
        .take()
        .filter(|navigate| unload.time_stamp() - navigate.time_stamp() < 1000.0)
        .filter(|navigate| !navigate.default_prevented())
        .map(|navigate| member(&navigate, "destination"))
        .filter(|destination| member(destination, "sameDocument") == false)
        .and_then(|destination| member(&destination, "url").as_string());
    // A `mailto:` link and its kin leave the page where it is.
    if destination
        .as_ref()
        .is_some_and(|url| !url.starts_with("http"))
    {
        return;
    }
    let place = destination.as_deref().map_or("", without_secrets);
    for call in WATCHING.with_borrow(Clone::clone) {
        call.unload(place.into());
    }
}

/// The URL without its query, which may hold the user's fields or a token, or the page's own origin.
fn without_secrets(url: &str) -> &str {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let origin = window().location().origin().unwrap_or_default();
    let path = url
        .strip_prefix(&origin)
        .filter(|path| path.starts_with('/'));
    path.unwrap_or(url)
}
