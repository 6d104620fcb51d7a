//! The engine as a chunk of its own, fetched once tools are wanted.

use std::cell::{Cell, RefCell};

use leptos::{
    prelude::{ArcTrigger, Notify, Track},
    wasm_split::{SplitLoaderError, wasm_split},
};

use super::{Engine, interface::Whole};
use crate::{
    page::{Missing, demand, pause_before_retry, rest::Hold},
    platform::{spawn, until},
    registry::ToolStatus,
    tool::ToolError,
};

type Opened = Result<&'static dyn Engine, ToolStatus>;

const NOT_FETCHED: &str = "its code could not be fetched, and is being tried again";

struct Door {
    is_fetching: Cell<bool>,
    opened: RefCell<Opened>,
    changed: ArcTrigger,
}

thread_local! {
    static DOOR: Door = Door {
        is_fetching: Cell::new(false),
        opened: RefCell::new(Err(ToolStatus::Pending)),
        changed: ArcTrigger::new(),
    };
}

#[wasm_split(webmcp_engine, wasm_split_path = ::leptos::wasm_split, fallible)]
fn load() -> Result<&'static dyn Engine, SplitLoaderError> {
    Ok(&Whole)
}

/// The engine, or the status of a tool that is without it. It subscribes to the engine's arrival.
pub(crate) fn engine() -> Result<&'static (impl Engine + ?Sized), ToolStatus> {
    if !demand::is_wanted() {
        return Err(ToolStatus::Unsupported);
    }
    DOOR.with(|door| {
        if !door.is_fetching.replace(true) {
            spawn(Box::pin(fetch(Hold::new())));
        }
        let opened = door.opened.borrow().clone();
        if opened.is_err() {
            door.changed.track();
        }
        opened
    })
}

/// The engine, for the page's own code, which waits for it.
pub(crate) async fn open() -> Result<&'static (impl Engine + ?Sized), ToolError> {
    demand::want();
    until(|| engine().err() != Some(ToolStatus::Pending)).await;
    engine().map_err(|_| ToolError::unusable(NOT_FETCHED))
}

async fn fetch(first_try: Hold) {
    let mut loaded = load().await;
    drop(first_try);
    for failures in 0.. {
        let opened = loaded.map_err(|_| ToolStatus::Failed(NOT_FETCHED.into()));
        let is_open = opened.is_ok();
        DOOR.with(|door| {
            _ = door.opened.replace(opened);
            door.changed.notify();
        });
        if is_open {
            return;
        }
        let _missing = Missing::new();
        pause_before_retry(failures).await;
        loaded = load().await;
    }
}
