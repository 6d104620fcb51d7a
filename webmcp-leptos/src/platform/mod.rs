//! What the library needs of the place where it runs: tasks, time, JavaScript values and the DOM.

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
mod browser;
mod dom;
mod js;
#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
mod native;
mod scope;
mod wait;

pub(crate) use leptos::leptos_dom::logging::{
    console_error as log_error, console_warn as log_warning,
};

#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
use self::browser as target;
#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
use self::native as target;
pub(crate) use self::{
    dom::{Listener, location, styled_shadow},
    js::{awaited, ignore_rejection, invoke, member, text_of},
    scope::{current_owner, guarded, in_scope, is_hydrating, scoped, spawn, until_cleanup},
    target::*,
    wait::{microtasks, next_frame, poll_once, unless, until, within},
};
