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
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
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
use leptos_router::{components::Router, location::RequestUrl};
use serde_json::Value;

use crate::{
    RegisteredTool, ToolError, ToolResult,
    checks::{Finding, check_tools},
    page::demand,
    platform, use_confirm_handler,
};

thread_local! {
    static POOL: RefCell<LocalPool> = RefCell::default();
    /// The pool itself is borrowed while it runs.
    static SPAWNER: LocalSpawner = POOL.with_borrow(LocalPool::spawner);
    static MOUNTING: Cell<bool> = const { Cell::new(false) };
    static KEPT_OWNERS: RefCell<Vec<Owner>> = RefCell::default();
}

/// Rendering to HTML drops the owner of each row and route, and its tools would go with it.
fn keep_owners_while_mounting() {
    if MOUNTING.get() {
        let owners = std::iter::successors(Owner::current(), Owner::parent);
        KEPT_OWNERS.with_borrow_mut(|kept| kept.extend(owners));
    }
}

/// Puts a router at `url` in context, as an app's root would.
fn provide_router(url: &str) {
    provide_context(RequestUrl::new(url));
    #[cfg(feature = "router")]
    crate::router::track_routing();
    _ = view! { <Router>""</Router> };
}

fn spawn_on_this_thread(task: LocalBoxFuture<'static, ()>) {
    _ = SPAWNER.with(|spawner| spawner.spawn_local(task));
}

const NO_BROWSER: &str = "the app's code called a browser's API, and a TestPage has no browser. \
    A server function does that without `ssr`, and an action on one always does. If a resource \
    makes the call, hold Leptos's `SuppressResourceLoad` while the test runs";

const STALLED: &str = "a TestPage runs no effect, loads no LocalResource, and blocks a runtime \
    that is on the test's own thread";

/// Runs the app's code, and explains wasm-bindgen's panic, which names no cause.
fn without_browser<T>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<&str>();
        if message.is_some_and(|message| message.contains("on non-wasm")) {
            panic!("{NO_BROWSER}");
        }
        resume_unwind(panic)
    })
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
/// Component bodies run inside a router, lazy tools are declared, middleware wraps calls, and tools
/// follow their signals. There is no DOM, so there are no forms and nothing can navigate. The
/// component's own effects do not run, nor do its local tasks, such as that of a `LocalResource`.
pub struct TestPage {
    owner: Owner,
    component: Owner,
    time_limit: Duration,
    _view: Box<dyn Any>,
}

impl TestPage {
    /// Runs `component` at the URL `/`. Provide any context that it needs inside the closure.
    ///
    /// For tools under `<Show>`, `<For>` or a route, use [`render`](Self::render).
    ///
    /// # Panics
    ///
    /// If this thread has a `TestPage` already.
    pub fn mount<V: 'static>(component: impl FnOnce() -> V) -> Self {
        Self::start("/", component)
    }

    /// Runs `component` at `url` and renders it once, as a server would. That reaches the tools under
    /// `<Show>`, `<For>` and the route that matches.
    ///
    /// Leptos updates a view only in a DOM. So a branch that opens or closes later is not followed,
    /// and closures under `<Suspense>` do not run. Render a page for each state that you test.
    ///
    /// ```
    /// use leptos::prelude::*;
    /// use webmcp_leptos::{prelude::*, testing::TestPage};
    ///
    /// #[component]
    /// fn SignOut() -> impl IntoView {
    ///     use_webmcp_tool(Tool::new("sign_out", "Sign out", || ()));
    /// }
    ///
    /// let page = TestPage::render("/account", || view! { <Show when=|| true><SignOut /></Show> });
    /// assert_eq!(page.tools()[0].name(), "sign_out");
    /// ```
    ///
    /// # Panics
    ///
    /// If this thread has a `TestPage` already.
    pub fn render<V: IntoView>(url: &str, component: impl FnOnce() -> V) -> Self {
        Self::start(url, || untrack(|| component().to_html()))
    }

    fn start<V: 'static>(url: &str, component: impl FnOnce() -> V) -> Self {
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
        demand::want();
        platform::ON_WATCH.set(keep_owners_while_mounting);
        MOUNTING.set(true);
        page.owner.with(|| provide_router(url));
        page._view = Box::new(without_browser(|| page.component.with(component)));
        MOUNTING.set(false);
        page
    }

    /// How long a call may take. The default is 30 seconds.
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = limit;
        self
    }

    fn run_until_idle(&self) {
        without_browser(|| POOL.with_borrow_mut(LocalPool::run_until_stalled));
    }

    /// The tools on offer, by name. Serialized, they are a catalogue to keep as a snapshot.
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
        let answer = platform::unless(overdue, tool.call(input));
        let answer = without_browser(|| POOL.with_borrow_mut(|pool| pool.run_until(answer)));
        answer.unwrap_or_else(|_| panic!("\"{name}\" has not answered in {limit:?}; {STALLED}"))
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
        drop(KEPT_OWNERS.take());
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
