//! Tests a component's tools in a native `cargo test`, with no browser.
//!
//! ```
//! use leptos::prelude::*;
//! use serde_json::json;
//! use webmcp_leptos::{prelude::*, testing::TestPage};
//!
//! #[component]
//! fn Basket() -> impl IntoView {
//!     let items = RwSignal::new(3);
//!     use_webmcp_tool(
//!         Tool::new("empty_basket", "Remove everything", move || items.set(0))
//!             .confirm(move |_| format!("Remove {} items?", items.get())),
//!     );
//! }
//!
//! let page = TestPage::mount(Basket);
//! page.on_confirm(|message| message == "Remove 3 items?");
//! assert_eq!(page.call("empty_basket", json!({})).unwrap().as_str(), "ok");
//! assert_eq!(page.findings(), []);
//! ```

use std::{
    any::Any,
    cell::{Cell, RefCell},
    sync::mpsc,
    time::Duration,
};

use any_spawner::{CustomExecutor, Executor, PinnedFuture, PinnedLocalFuture};
use futures::{
    channel::oneshot,
    executor::{LocalPool, LocalSpawner},
    future::LocalBoxFuture,
    task::LocalSpawnExt,
};
use leptos::prelude::*;
use serde_json::Value;

use crate::{
    RegisteredTool, ToolError, ToolResult,
    checks::{Finding, check_tools},
    platform, use_confirm_handler,
};

thread_local! {
    static POOL: RefCell<LocalPool> = RefCell::default();
    /// The pool itself is borrowed while it runs.
    static SPAWNER: LocalSpawner = POOL.with_borrow(LocalPool::spawner);
    static MOUNTING: Cell<bool> = const { Cell::new(false) };
}

fn spawn_on_this_thread(task: LocalBoxFuture<'static, ()>) {
    _ = SPAWNER.with(|spawner| spawner.spawn_local(task));
}

/// Leptos has one executor per process. This one runs each task on the thread of its own test.
struct PerThread;

impl CustomExecutor for PerThread {
    fn spawn(&self, task: PinnedFuture<()>) {
        if platform::is_page() {
            platform::spawn(task);
        } else {
            std::thread::spawn(|| futures::executor::block_on(task));
        }
    }

    fn spawn_local(&self, task: PinnedLocalFuture<()>) {
        // These are the component's own effects, which expect a DOM.
        if !MOUNTING.get() {
            platform::spawn(task);
        }
    }

    fn poll_local(&self) {}
}

/// A page that exists on the test's own thread, so tests run in parallel. Dropping it unmounts it.
///
/// Component bodies run, and tools follow their signals. Nothing is rendered, so the component's own
/// effects do not run, nor does what waits for a render, such as the children of `<Show>`. Neither do
/// the local tasks that a body starts, such as that of a `LocalResource`.
pub struct TestPage {
    owner: Owner,
    component: Owner,
    time_limit: Duration,
    _view: Box<dyn Any>,
}

impl TestPage {
    /// Runs `component`. Provide any context that it needs inside the closure.
    ///
    /// # Panics
    ///
    /// If this thread has a `TestPage` already.
    pub fn mount<V: 'static>(component: impl FnOnce() -> V) -> Self {
        _ = Executor::init_custom_executor(PerThread);
        SPAWNER.with(|_| ());
        let other = platform::SPAWNER.replace(Some(spawn_on_this_thread));
        assert!(
            other.is_none(),
            "a thread can have only one TestPage at a time"
        );
        let owner = Owner::new();
        owner.set();
        let mut page = Self {
            component: owner.child(),
            owner,
            time_limit: Duration::from_secs(30),
            _view: Box::new(()),
        };
        MOUNTING.set(true);
        page._view = Box::new(page.component.with(component));
        MOUNTING.set(false);
        page
    }

    /// How long a call may take. The default is 30 seconds.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    fn run_until_idle(&self) {
        POOL.with_borrow_mut(LocalPool::run_until_stalled);
    }

    /// The tools on offer, by name.
    pub fn tools(&self) -> Vec<RegisteredTool> {
        self.run_until_idle();
        untrack(RegisteredTool::offered)
    }

    /// Calls a tool through the pipeline that an agent's call takes, and blocks until it answers.
    /// A name that is not on offer is an `unmounted` error.
    ///
    /// # Panics
    ///
    /// If the tool has not answered within the [time limit](Self::time_limit).
    pub fn call(&self, name: &str, input: Value) -> ToolResult {
        let tool = self
            .tools()
            .into_iter()
            .find(|tool| tool.name() == name)
            .ok_or_else(ToolError::unavailable)?;
        let ((_waiting, ended), (alarm, overdue), limit) =
            (mpsc::channel::<()>(), oneshot::channel(), self.time_limit);
        std::thread::spawn(move || alarm.send(ended.recv_timeout(limit)));
        POOL.with_borrow_mut(|pool| pool.run_until(platform::unless(overdue, tool.call(input)))).unwrap_or_else(|_| {
            panic!("\"{name}\" has not answered in {limit:?}; a TestPage runs no effect and loads no LocalResource")
        })
    }

    /// Answers each question from now on: true approves. Until then, every question is declined.
    pub fn on_confirm(&self, answer: impl Fn(&str) -> bool + 'static) {
        self.owner
            .with(|| use_confirm_handler(async move |message: String| answer(&message)));
    }

    /// What the devtools panel would say about the tools' definitions.
    pub fn findings(&self) -> Vec<Finding> {
        self.run_until_idle();
        untrack(|| check_tools(&RegisteredTool::declared()))
    }

    /// Runs the component's cleanup, and leaves the page to be looked at.
    pub fn unmount(&self) {
        self.component.cleanup();
    }
}

impl Drop for TestPage {
    fn drop(&mut self) {
        self.owner.cleanup();
        MOUNTING.set(false);
        if !std::thread::panicking() {
            self.run_until_idle();
        }
        platform::SPAWNER.take();
    }
}

impl std::fmt::Debug for TestPage {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("TestPage").finish_non_exhaustive()
    }
}
