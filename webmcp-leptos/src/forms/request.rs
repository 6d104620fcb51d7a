//! Seeing a form's request end, when a script such as the router's `<Form>` makes it.

use futures::{StreamExt, channel::mpsc};
use wasm_bindgen::prelude::*;
use web_sys::{PerformanceObserver, PerformanceObserverEntryList};

use crate::platform::member;

/// Watches the browser's resource timings for one URL, until dropped.
pub(super) struct RequestWatch {
    observer: PerformanceObserver,
    statuses: mpsc::UnboundedReceiver<u16>,
    _callback: Closure<dyn Fn(PerformanceObserverEntryList)>,
}

impl RequestWatch {
    pub(super) fn new(url: String) -> Option<Self> {
        let ((sender, statuses), start) = (
            mpsc::unbounded(),
            crate::platform::now().as_secs_f64() * 1000.0,
        );
        let callback = Closure::<dyn Fn(_)>::new(move |list: PerformanceObserverEntryList| {
            let is_ours =
                |entry: &JsValue| member(entry, "startTime").as_f64() >= Some(start - 1.0);
            for entry in list.get_entries_by_name(&url).iter().filter(is_ours) {
                _ = sender.unbounded_send(
                    member(&entry, "responseStatus")
                        .as_f64()
                        .unwrap_or_default() as u16,
                );
            }
        });
        let observer = PerformanceObserver::new(callback.as_ref().unchecked_ref()).ok()?;
        observer.observe(
            js_sys::JSON::parse(r#"{"type":"resource"}"#)
                .ok()?
                .unchecked_ref(),
        );
        Some(Self {
            observer,
            statuses,
            _callback: callback,
        })
    }

    /// The response's status, or `None` if there was none or the browser does not tell.
    pub(super) async fn status(mut self) -> Option<u16> {
        self.statuses.next().await.filter(|status| *status != 0)
    }
}

impl Drop for RequestWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}
