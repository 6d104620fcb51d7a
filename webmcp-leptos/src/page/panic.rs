//! Turns a panic in a handler into an answer.
//!
//! A wasm panic does not unwind. It abandons the task that was being polled, leaves that task's
//! owner current, and stalls the executor until something else is spawned.

use std::{cell::Cell, rc::Rc};

use reactive_graph::owner::{Owner, WeakOwner};

use super::{calls::OpenCall, runtime};
use crate::tool::ToolError;

thread_local! {
    /// The call being polled, and the owner that was current before it.
    static POLLED: Cell<Option<(Rc<OpenCall>, Option<WeakOwner>)>> = const { Cell::new(None) };
}

/// Runs `poll`, so that a panic in it answers `call`.
pub(super) fn answering<T>(call: &Rc<OpenCall>, poll: impl FnOnce() -> T) -> T {
    let outer = POLLED.replace(Some((call.clone(), runtime::current_owner())));
    let output = poll();
    POLLED.set(outer);
    output
}

pub(super) fn install_hook() {
    // After an earlier panic the hook can no longer be changed, and trying would trap.
    if std::thread::panicking() {
        return;
    }
    let app_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |info| {
        runtime::spawn(Box::pin(recover(POLLED.take())));
        app_hook(info);
    }));
}

async fn recover(polled: Option<(Rc<OpenCall>, Option<WeakOwner>)>) {
    let Some((call, owner)) = polled else { return };
    match owner.and_then(|owner| owner.upgrade()) {
        Some(owner) => owner.set(),
        None => Owner::current().map_or((), Owner::unset),
    }
    call.context.abort();
    call.finish(Err(ToolError::failed(
        "The tool crashed, so its outcome is unknown. Check before you try again.",
    )))
    .await;
}
