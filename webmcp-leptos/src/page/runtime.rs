//! Effects, tasks and time: the browser's, or those of a native test.

use std::{
    cell::RefCell,
    future::{pending, poll_fn},
    time::Duration,
};

use futures::{channel::oneshot, future::LocalBoxFuture};
use reactive_graph::{
    effect::Effect,
    graph::untrack,
    owner::{Owner, WeakOwner},
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort};

pub(crate) use crate::IN_BROWSER;

#[cfg(feature = "testing")]
thread_local! {
    /// Present while this thread stands in for a page.
    pub(crate) static TEST_SPAWNER: RefCell<Option<futures::executor::LocalSpawner>> = const { RefCell::new(None) };
}

/// Whether tasks can run here. On a server they cannot.
pub(crate) fn is_page() -> bool {
    #[cfg(feature = "testing")]
    if TEST_SPAWNER.with_borrow(Option::is_some) {
        return true;
    }
    IN_BROWSER
}

/// Runs `body` as an effect of the current owner: never on a server, and not before hydration ends.
pub(crate) fn watch(body: Box<dyn Fn()>) {
    #[cfg(feature = "testing")]
    if TEST_SPAWNER.with_borrow(Option::is_some) {
        let body = send_wrapper::SendWrapper::new(body);
        let effect = reactive_graph::effect::ImmediateEffect::new_isomorphic(move || (**body)());
        return reactive_graph::owner::on_cleanup(move || drop(effect));
    }
    Effect::new(move || {
        // Lazy hydration lets effects run early. State changed then would not match the server's HTML.
        if Owner::current_shared_context()
            .is_some_and(|shared| shared.during_hydration() && shared.get_is_hydrating())
        {
            let retry = ArcTrigger::new();
            retry.track();
            return spawn(Box::pin(async move {
                sleep(Duration::from_millis(20)).await;
                retry.notify();
            }));
        }
        body();
    });
}

pub(crate) fn spawn(task: LocalBoxFuture<'static, ()>) {
    #[cfg(feature = "testing")]
    if let Some(spawner) = TEST_SPAWNER.with_borrow(Clone::clone) {
        _ = futures::task::LocalSpawnExt::spawn_local(&spawner, task);
        return;
    }
    if IN_BROWSER {
        wasm_bindgen_futures::spawn_local(task);
    }
}

/// Runs app code as an event handler would: untracked, under its component's owner.
///
/// The owner is weak, because a strong one would postpone a route's cleanup.
pub(crate) fn in_scope<T>(owner: Option<&WeakOwner>, body: impl FnOnce() -> T) -> T {
    match owner.and_then(WeakOwner::upgrade) {
        Some(owner) => owner.with(|| untrack(body)),
        None => untrack(body),
    }
}

/// Polls `future` [in scope](in_scope).
pub(crate) async fn scoped<T>(owner: Option<&WeakOwner>, future: impl Future<Output = T>) -> T {
    let mut future = std::pin::pin!(future);
    poll_fn(|cx| in_scope(owner, || future.as_mut().poll(cx))).await
}

pub(crate) fn current_owner() -> Option<WeakOwner> {
    Owner::current().map(|owner| owner.downgrade())
}

thread_local! {
    static AWAITING_TASK: RefCell<Vec<oneshot::Sender<()>>> = const { RefCell::new(Vec::new()) };
    static CHANNEL: Option<(MessagePort, MessagePort)> = MessageChannel::new().ok().map(|channel| {
        let on_message = Closure::<dyn Fn()>::new(|| drop(AWAITING_TASK.take()));
        channel.port1().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
        (channel.port1(), channel.port2())
    });
}

/// Resolves in a later task, after all effects that are due. Unlike timers and animation frames,
/// messages are not throttled in a hidden tab.
pub(crate) fn next_task() -> impl Future<Output = ()> {
    let (sender, receiver) = oneshot::channel();
    if !IN_BROWSER {
        spawn(Box::pin(async move { drop(sender) }));
    } else if let Some(port) = CHANNEL.with(|ports| ports.as_ref().map(|(_, port)| port.clone())) {
        AWAITING_TASK.with_borrow_mut(|waiting| {
            if waiting.is_empty() {
                _ = port.post_message(&JsValue::NULL);
            }
            waiting.push(sender);
        });
    }
    async move { _ = receiver.await }
}

/// In a native test no time passes.
pub(crate) async fn sleep(duration: Duration) {
    if !IN_BROWSER {
        return pending().await;
    }
    // A longer delay overflows `setTimeout`, which then fires at once.
    let millis = duration.as_millis().min(i32::MAX as u128);
    gloo_timers::future::TimeoutFuture::new(millis as u32).await;
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;
}

/// Time on a monotonic clock.
pub(crate) fn now() -> Duration {
    if IN_BROWSER {
        return Duration::from_micros((performance_now() * 1000.0) as u64);
    }
    static START: std::sync::OnceLock<std::time::Instant> = std::sync::OnceLock::new();
    START.get_or_init(std::time::Instant::now).elapsed()
}

pub(crate) use leptos::leptos_dom::logging::{
    console_error as log_error, console_warn as log_warning,
};
