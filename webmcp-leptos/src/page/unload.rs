//! Telling open calls that the page is about to unload, as an answer after that is lost.

use std::cell::{Cell, RefCell};

use leptos::prelude::{location, window};
use wasm_bindgen::JsCast;
use web_sys::{Event, EventTarget};

use super::gesture::is_person_acting;
use crate::{
    platform::{IN_BROWSER, Listener, member, next_task, spawn},
    tool::ToolContext,
};

thread_local! {
    static LOAD_HOLDS: Cell<u32> = const { Cell::new(0) };
    static IS_LISTENING: Cell<bool> = const { Cell::new(false) };
    /// The calls that have no answer yet, and have not been told.
    static WATCHING: RefCell<Vec<ToolContext>> = const { RefCell::new(Vec::new()) };
    /// When the page last began a navigation that does not unload it, such as a `mailto:` link.
    static STAYED_AT: Cell<f64> = const { Cell::new(f64::MIN) };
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

/// Stops the page loads that scripts start during a call, unless for a person, until this is dropped.
pub(crate) struct LoadHold(());

impl LoadHold {
    pub(crate) fn new() -> Self {
        LOAD_HOLDS.update(|count| count + 1);
        Self(())
    }
}

impl Drop for LoadHold {
    fn drop(&mut self) {
        LOAD_HOLDS.update(|count| count - 1);
    }
}

/// The Navigation API reports what the page starts, and `beforeunload` what the browser does.
fn listen() {
    let window = window();
    if let Ok(navigation) = member(&window, "navigation").dyn_into::<EventTarget>() {
        std::mem::forget(Listener::new(&navigation, "navigate", on_navigate));
    }
    std::mem::forget(Listener::capturing(&window, "beforeunload", |unload| {
        if unload.time_stamp() - STAYED_AT.get() > 100.0 {
            tell_calls("");
        }
    }));
}

fn on_navigate(navigate: Event) {
    let destination = member(&navigate, "destination");
    let url = member(&destination, "url").as_string().unwrap_or_default();
    if !url.starts_with("http") {
        return STAYED_AT.set(navigate.time_stamp());
    }
    if WATCHING.with_borrow(Vec::is_empty)
        || navigate.default_prevented()
        || member(&destination, "sameDocument") == true
        || member(&navigate, "downloadRequest").is_string()
    {
        return;
    }
    let is_persons = member(&navigate, "userInitiated") != false || is_person_acting();
    if LOAD_HOLDS.get() > 0 && navigate.cancelable() && !is_persons {
        return navigate.prevent_default();
    }
    tell_calls(without_secrets(&url));
    if can_be_repeated(&navigate) {
        postpone(&navigate, url);
    }
}

fn tell_calls(destination: &str) {
    for call in WATCHING.take() {
        call.unload(destination.into());
    }
}

/// Whether setting the location later would do just the same.
fn can_be_repeated(navigate: &Event) -> bool {
    let source = member(navigate, "sourceElement");
    let has_own_rules = ["rel", "referrerPolicy"].map(|name| member(&source, name).is_truthy());
    member(navigate, "userInitiated") == false
        && member(navigate, "navigationType") != "traverse"
        && member(navigate, "formData").is_falsy()
        && has_own_rules == [false; 2]
}

/// The script that began this is still running, and a fast server could win the race with the
/// answers. So they go first, and the navigation follows a task later.
fn postpone(navigate: &Event, url: String) {
    navigate.prevent_default();
    let kind = member(navigate, "navigationType");
    spawn(Box::pin(async move {
        next_task().await;
        _ = match kind.as_string().as_deref() {
            Some("reload") => location().reload(),
            Some("replace") => location().replace(&url),
            _ => location().assign(&url),
        };
    }));
}

/// The URL without its query, which may hold the user's fields or a token, or the page's own origin.
fn without_secrets(url: &str) -> &str {
    let url = url.split(['?', '#']).next().unwrap_or_default();
    let origin = location().origin().unwrap_or_default();
    let path = url.strip_prefix(&origin);
    path.filter(|path| path.starts_with('/')).unwrap_or(url)
}
