//! The engine in chunks of its own, fetched once tools are wanted.

use std::{
    cell::{Cell, RefCell},
    hint::black_box,
    thread::LocalKey,
};

use futures::future::LocalBoxFuture;
use leptos::{
    prelude::{ArcTrigger, Notify, Track},
    wasm_split::{SplitLoaderError, wasm_split},
};

use super::{Engine, FormEngine, interface::Whole, parts};
use crate::{
    page::{Missing, demand, pause_before_retry, rest::Hold},
    platform::{spawn, until},
    registry::ToolStatus,
    tool::ToolError,
};

const NOT_FETCHED: &str = "its code could not be fetched, and is being tried again";

type Loaded<T> = Result<&'static T, SplitLoaderError>;
type Load<T> = fn() -> LocalBoxFuture<'static, Loaded<T>>;

const LOAD_ENGINE: Load<dyn Engine> = || Box::pin(load_engine());
const LOAD_FORMS: Load<dyn FormEngine> = || Box::pin(load_forms());

// The splitter leaves a function that nothing calls in the first load. So each refers to itself.
#[wasm_split(webmcp_engine, wasm_split_path = ::leptos::wasm_split, fallible)]
fn load_engine() -> Result<&'static dyn Engine, SplitLoaderError> {
    black_box(LOAD_ENGINE);
    Ok(&Whole)
}

#[wasm_split(webmcp_forms, wasm_split_path = ::leptos::wasm_split, fallible)]
fn load_forms() -> Result<&'static dyn FormEngine, SplitLoaderError> {
    black_box(LOAD_FORMS);
    Ok(&Whole)
}

thread_local! {
    static ENGINE: Door<dyn Engine> = Door::new(LOAD_ENGINE);
    static FORMS: Door<dyn FormEngine> = Door::new(LOAD_FORMS);
}

/// The engine, or the status of a tool that is without it. It subscribes to the engine's arrival.
pub(crate) fn engine() -> Result<&'static (impl Engine + ?Sized), ToolStatus> {
    Door::enter(&ENGINE)
}

/// It subscribes to the arrival of both parts, which are fetched side by side.
pub(crate) fn form_engine() -> Option<&'static (impl FormEngine + ?Sized)> {
    parts::FORMS.keep();
    engine().and(Door::enter(&FORMS)).ok()
}

/// The engine, for the page's own code, which waits for it.
pub(crate) async fn open() -> Result<&'static (impl Engine + ?Sized), ToolError> {
    demand::want();
    until(|| engine().err() != Some(ToolStatus::Pending)).await;
    engine().map_err(|_| ToolError::unusable(NOT_FETCHED))
}

struct Door<T: ?Sized + 'static> {
    /// Taken by the first who wants to enter.
    load: Cell<Option<Load<T>>>,
    opened: RefCell<Result<&'static T, ToolStatus>>,
    changed: ArcTrigger,
}

impl<T: ?Sized> Door<T> {
    fn new(load: Load<T>) -> Self {
        Self {
            load: Cell::new(Some(load)),
            opened: RefCell::new(Err(ToolStatus::Pending)),
            changed: ArcTrigger::new(),
        }
    }

    fn enter(this: &'static LocalKey<Self>) -> Result<&'static T, ToolStatus> {
        if !demand::is_wanted() {
            return Err(ToolStatus::Unsupported);
        }
        this.with(|door| {
            if let Some(load) = door.load.take() {
                spawn(Box::pin(Self::fetch(this, load, Hold::new())));
            }
            let opened = door.opened.borrow().clone();
            if opened.is_err() {
                door.changed.track();
            }
            opened
        })
    }

    async fn fetch(this: &'static LocalKey<Self>, load: Load<T>, first_try: Hold) {
        let mut loaded = load().await;
        drop(first_try);
        for failures in 0.. {
            let opened = loaded.map_err(|_| ToolStatus::Failed(NOT_FETCHED.into()));
            let is_open = opened.is_ok();
            this.with(|door| {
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
}
