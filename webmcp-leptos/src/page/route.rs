//! Knowing that a component's route has been left.
//!
//! Leptos does not clean a route up while a task holds its owner, as a polling loop or an action in
//! flight does. But each route has a URL signal of its own, which the router stops setting then.

use leptos::prelude::*;
use leptos_router::{
    hooks::use_matched,
    location::{BrowserUrl, LocationProvider, Url},
};

use super::{
    layout::{is_in_layout, note_layout},
    rest::{self, Hold},
};
use crate::platform::{IN_BROWSER, spawn, watch};

/// The route that a hook was called in. It is a context, so that what is declared later in a route
/// that has been left knows of that too.
#[derive(Clone)]
pub(crate) struct Route {
    url: ArcRwSignal<Url>,
    state: ArcRwSignal<State>,
    was_left: ArcTrigger,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Current,
    /// The router is on its way elsewhere, and may still show this route.
    Leaving,
    Left,
    /// The owner has been cleaned up, and keeps its context for whatever it runs next.
    CleanedUp,
}

impl Route {
    /// `None` outside a route, and on a server.
    pub(crate) fn current() -> Option<Self> {
        note_layout();
        let url = IN_BROWSER.then(use_context::<ArcRwSignal<Url>>)??;
        let known = use_context::<Self>().filter(|route| route.url == url);
        if let Some(route) = known.filter(|route| route.state.get_untracked() != State::CleanedUp) {
            return Some(route);
        }
        if is_in_layout() {
            return None;
        }
        let router = use_context::<BrowserUrl>()?.as_url().clone();
        let state = ArcRwSignal::new(State::Current);
        let was_left = ArcTrigger::new();
        let route = Self {
            url,
            state,
            was_left,
        };
        provide_context(route.clone());
        route.follow(router);
        Some(route)
    }

    fn follow(&self, router: ArcRwSignal<Url>) {
        let (route, state) = (self.clone(), self.state.clone());
        let shows = self.path_test(&path_of(&router));
        watch(Box::new(move || match route.state.get() {
            State::Current => {
                router.track();
                let (route, router, shows) = (route.clone(), router.clone(), shows.clone());
                let (path, hold) = (path_of(&router), Hold::new());
                // The router's own effect is due as well, and this task comes after it.
                spawn(Box::pin(async move {
                    let is_current = route.state.get_untracked() == State::Current;
                    if is_current && !shows(&path) && !shows(&path_of(&router)) {
                        route.state.set(State::Leaving);
                    }
                    drop(hold);
                }));
            }
            State::Leaving if !rest::is_routing() => {
                route.state.set(State::Left);
                route.was_left.notify();
            }
            _ => {}
        }));
        on_cleanup(move || state.set(State::CleanedUp));
    }

    /// Tells whether the router has matched a path to this route. When only a parameter changes,
    /// `<FlatRoutes>` sets the matched path and not the URL.
    fn path_test(&self, path_now: &str) -> impl Fn(&str) -> bool + Clone + use<> {
        let (url, matched) = (self.url.clone(), use_matched());
        let matched = move || matched.try_get_untracked().unwrap_or_default();
        let base = path_now.strip_suffix(trimmed(&matched())).map(String::from);
        // A fallback may find the URL signal of an earlier route in its context.
        let first_path = path_now.to_owned();
        move |path| {
            let below_base = base.as_ref().and_then(|base| path.strip_prefix(base));
            path == first_path || path == path_of(&url) || below_base == Some(trimmed(&matched()))
        }
    }

    /// It subscribes.
    pub(super) fn is_current(&self) -> bool {
        self.state.get() == State::Current
    }

    /// It subscribes.
    pub(super) fn is_left(&self) -> bool {
        self.was_left.track();
        self.state.get_untracked() == State::Left
    }
}

fn trimmed(path: &str) -> &str {
    path.trim_suffix('/')
}

fn path_of(url: &ArcRwSignal<Url>) -> String {
    url.with_untracked(|url| trimmed(url.path()).into())
}

/// Runs `body` as an effect. What it sets up is cleaned up with its component, or when its route is
/// left if that comes first.
pub(crate) fn watch_while_on_page(body: Box<dyn Fn()>) {
    let route = Route::current();
    watch(Box::new(move || {
        if !route.as_ref().is_some_and(Route::is_left) {
            body();
        }
    }));
}
