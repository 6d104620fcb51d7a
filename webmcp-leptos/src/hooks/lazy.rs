use std::{cell::Cell, pin::pin, rc::Rc, sync::Weak, task::Poll};

use futures::future::{LocalBoxFuture, poll_fn};
use leptos::prelude::*;

use super::door;
use crate::{
    page::{Missing, demand, pause_before_retry, rest::Hold, watch_while_on_page},
    platform::{current_owner, guarded, scoped, spawn, until_cleanup},
};

/// Declares tools only once they are wanted, so that a split build leaves their code, schemas
/// included, out of the first load.
///
/// `declare` is usually a `#[lazy]` function. It runs under the component's owner when there is a
/// host, or when the page's own code lists or calls tools. A navigation's answer waits for it. If it
/// panics, as `#[lazy]` does when its chunk cannot be fetched, it is tried again.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[lazy]
/// fn counter_tools(count: RwSignal<i32>) {
///     use_webmcp_tool(Tool::new("increment", "Add one", move || *count.write() += 1));
/// }
///
/// #[component]
/// fn Counter() -> impl IntoView {
///     let count = RwSignal::new(0);
///     use_lazy_tools(move || counter_tools(count));
///     view! { <output>{count}</output> }
/// }
/// ```
///
/// # On the server
///
/// It does nothing.
pub fn use_lazy_tools<F: Future<Output = ()> + 'static>(declare: impl Fn() -> F + 'static) {
    watch_and_declare(Box::new(move || Box::pin(declare())));
}

fn watch_and_declare(declare: Box<dyn Fn() -> LocalBoxFuture<'static, ()>>) {
    let (retry, failures) = (ArcTrigger::new(), Rc::new(Cell::new(0)));
    watch_while_on_page(Box::new(move || {
        if !demand::is_wanted() {
            return;
        }
        retry.track();
        // The engine's chunk and the app's are fetched side by side.
        _ = untrack(door::engine);
        let (is_mounted, owner) = (until_cleanup(), current_owner());
        let declaring = while_mounted(is_mounted, untrack(&declare));
        let (retry, failures, hold) = (retry.clone(), failures.clone(), Hold::new());
        spawn(Box::pin(async move {
            if scoped(owner.as_ref(), guarded(declaring)).await.is_some() {
                return;
            }
            drop(hold);
            let _missing = Missing::new();
            pause_before_retry(failures.replace(failures.get() + 1)).await;
            retry.notify();
        }));
    }));
}

async fn while_mounted(is_mounted: Weak<()>, work: impl Future<Output = ()>) {
    let mut work = pin!(work);
    poll_fn(|cx| match is_mounted.strong_count() {
        0 => Poll::Ready(()),
        _ => work.as_mut().poll(cx),
    })
    .await;
}
