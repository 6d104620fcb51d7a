//! Addresses, as an answer may give them.

use leptos::prelude::{document, window};
use web_sys::Url;

use crate::{
    forms::{filling::Asked, node::attribute, reading::Reading},
    platform,
};

fn resolve(url: &str) -> Option<Url> {
    Url::new_with_base(url, &document().base_uri().ok()??).ok()
}

/// `url` without its query, and without the page's own origin.
pub(super) fn place_of(url: &str) -> Option<String> {
    let url = resolve(url)?;
    let is_ours = window()
        .location()
        .origin()
        .is_ok_and(|origin| origin == url.origin());
    Some(if is_ours {
        url.pathname()
    } else {
        url.origin() + &url.pathname()
    })
}

/// The page's location, whose query keeps only the fields that the agent sent.
pub(super) fn location_for(asked: &Asked) -> Option<String> {
    let url = resolve(&platform::location())?;
    let search = url.search();
    let is_asked = |pair: &&str| {
        let name = pair.split('=').next().unwrap_or_default().replace('+', " ");
        js_sys::decode_uri_component(&name).is_ok_and(|name| asked.names(&String::from(name)))
    };
    let kept: Vec<_> = search
        .trim_start_matches('?')
        .split('&')
        .filter(is_asked)
        .collect();
    let separator = if kept.is_empty() { "" } else { "?" };
    Some(url.pathname() + separator + &kept.join("&"))
}

/// Whether the page is where a `GET` of the form to `target` leads.
pub(super) fn is_result_of(reading: &Reading, target: &str) -> bool {
    let Some(url) = resolve(&platform::location()) else {
        return false;
    };
    let query = url.search_params();
    let mut sent = reading
        .controls()
        .filter(|control| !control.is_disabled() && (!control.is_toggle() || control.checked()));
    place_of(target) == Some(url.pathname())
        && !url.search().is_empty()
        && sent.all(|control| {
            let values = attribute(control, "name").map(|name| query.get_all(&name));
            values.is_none_or(|values| values.includes(&control.value().into(), 0))
        })
}
