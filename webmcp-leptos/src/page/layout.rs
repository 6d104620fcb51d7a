//! Knowing that a component is outside every route, though it can see a route's URL.
//!
//! Under `hydrate_lazy`, `<Routes>` also provides its first route's URL signal to the owner around
//! it, where the app's layout then finds it.

use leptos::prelude::*;
use leptos_router::location::{BrowserUrl, Url};

use crate::platform::{IN_BROWSER, is_hydrating};

/// In the context of an owner that is known to be outside every route.
struct Layout(WeakOwner);

pub(crate) fn has_router() -> bool {
    IN_BROWSER && use_context::<BrowserUrl>().is_some()
}

fn current_and_above() -> impl Iterator<Item = Owner> {
    std::iter::successors(Owner::current(), Owner::parent)
}

/// Where the URL signal in context is stored, which tells one owner's copy from another's.
fn place_of_url() -> Option<*const ArcRwSignal<Url>> {
    with_context(std::ptr::from_ref)
}

fn is_marked(owner: &Owner) -> bool {
    let marked = owner.with(|| with_context(|Layout(marked)| marked.upgrade()));
    marked.flatten().as_ref() == Some(owner)
}

/// Marks the owners around a hook that hydration reaches ahead of the routes.
pub(crate) fn note_layout() {
    if IN_BROWSER && is_hydrating() && place_of_url().is_none() {
        for owner in current_and_above().take_while(|owner| !is_marked(owner)) {
            owner.with(|| provide_context(Layout(owner.downgrade())));
        }
    }
}

/// Whether the URL signal in context is one that an owner outside every route can see too.
pub(super) fn is_in_layout() -> bool {
    let place = place_of_url();
    let sees_router = |owner: Owner| owner.with(has_router);
    current_and_above()
        .take_while(|owner| owner.with(place_of_url) == place)
        .any(|owner| is_marked(&owner) || !owner.parent().is_some_and(sees_router))
}
