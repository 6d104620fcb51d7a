//! Effects, tasks and time in a browser.

use std::{cell::RefCell, time::Duration};

use futures::{channel::oneshot, future::LocalBoxFuture};
use reactive_graph::{
    effect::Effect,
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use wasm_bindgen::prelude::*;
use web_sys::{MessageChannel, MessagePort};

pub(crate) const IN_BROWSER: bool = true;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn performance_now() -> f64;

    #[wasm_bindgen(catch, js_namespace = ["Function", "prototype", "call"], js_name = call)]
    fn call_from_javascript(function: &mut dyn FnMut()) -> Result<(), JsValue>;
}

/// Whether tasks can run here.
pub(crate) fn is_page() -> bool {
    true
}

/// Runs `body` as an effect of the current owner, and not before hydration ends.
pub(crate) fn watch(body: Box<dyn Fn()>) {
    Effect::new(move || {
        if !super::is_hydrating() {
            return body();
        }
        // Lazy hydration lets effects run early. State changed then would not match the HTML.
        let retry = ArcTrigger::new();
        retry.track();
        spawn_task(Box::pin(async move {
            sleep(Duration::from_millis(20)).await;
            retry.notify();
        }));
    });
}

pub(super) fn spawn_task(task: LocalBoxFuture<'static, ()>) {
    wasm_bindgen_futures::spawn_local(task);
}

/// Runs `body`, and survives its panic or JavaScript exception, which is logged.
///
/// Wasm does not unwind, so nothing that `body` held is dropped or unlocked.
pub(crate) fn attempt(body: &mut dyn FnMut()) {
    if let Err(thrown) = call_from_javascript(&mut || body()) {
        web_sys::console::error_1(&thrown);
    }
}

thread_local! {
    static AWAITING_TASK: RefCell<Vec<oneshot::Sender<()>>> = const { RefCell::new(Vec::new()) };
    static PORTS: Option<(MessagePort, MessagePort)> = open_channel();
}

fn open_channel() -> Option<(MessagePort, MessagePort)> {
    let channel = MessageChannel::new().ok()?;
    let on_message = Closure::<dyn Fn()>::new(|| drop(AWAITING_TASK.take())).into_js_value();
    let receiver = channel.port1();
    receiver.set_onmessage(Some(on_message.unchecked_ref()));
    Some((receiver, channel.port2()))
}

/// Resolves in a later task, after all effects that are due. Unlike timers and animation frames,
/// messages are not throttled in a hidden tab.
pub(crate) fn next_task() -> impl Future<Output = ()> {
    let (sender, receiver) = oneshot::channel();
    PORTS.with(|ports| {
        let Some((_, port)) = ports else { return };
        AWAITING_TASK.with_borrow_mut(|waiting| {
            if waiting.is_empty() {
                _ = port.post_message(&JsValue::NULL);
            }
            waiting.push(sender);
        });
    });
    async move { _ = receiver.await }
}

pub(crate) async fn sleep(duration: Duration) {
    // A longer delay overflows `setTimeout`, which then fires at once.
    let millis = duration.as_millis().min(i32::MAX as u128);
    gloo_timers::future::TimeoutFuture::new(millis as u32).await;
}

/// Time on a monotonic clock: that of events' time stamps.
pub(crate) fn now() -> Duration {
    Duration::from_micros((performance_now() * 1000.0) as u64)
}
