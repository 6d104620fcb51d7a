use std::{cell::RefCell, rc::Rc};

use gloo_timers::callback::Timeout;
use js_sys::{Promise, Reflect};
use leptos::prelude::{document, on_cleanup, window};
use send_wrapper::SendWrapper;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ReferrerPolicy, RequestCredentials, RequestInit};

use super::data::{Batch, CallEvent, ENDPOINT, MAX_BATCH};
use crate::{
    Caller, on_tool_call,
    platform::{self, Listener, member},
};

const DELAY_MS: u32 = 3000;

/// Reports agents' calls to `POST /webmcp-event`, in batches: within three seconds, and when the
/// page is hidden. The page's own calls, the devtools panel's among them, are not reported.
///
/// Call it once, in the root component.
///
/// # On the server
///
/// It does nothing.
pub fn use_usage_beacon() {
    let queue = Rc::new(Queue::default());
    let for_calls = queue.clone();
    on_tool_call(move |call| {
        if call.caller() == Caller::Agent {
            for_calls.push(CallEvent::of(call));
        }
    });
    if !platform::IN_BROWSER {
        return;
    }
    platform::watch(Box::new(move || {
        let listen = |target, event| {
            let queue = queue.clone();
            Listener::new(target, event, move |_| queue.send())
        };
        let (document, window) = (document(), window());
        let running = SendWrapper::new((
            queue.clone(),
            listen(&document, "visibilitychange"),
            listen(&window, "pagehide"),
        ));
        on_cleanup(move || running.0.send());
    }));
}

#[derive(Default)]
struct Queue {
    calls: RefCell<Vec<CallEvent>>,
    timer: RefCell<Option<Timeout>>,
}

impl Queue {
    fn push(self: &Rc<Self>, call: CallEvent) {
        self.calls.borrow_mut().push(call);
        let count = self.calls.borrow().len();
        // A hidden tab's timers are slow, and it can be discarded without another event.
        if count >= MAX_BATCH || document().hidden() {
            self.send();
        } else if count == 1 {
            let queue = Rc::downgrade(self);
            self.timer.replace(Some(Timeout::new(DELAY_MS, move || {
                queue.upgrade().map_or((), |queue| queue.send())
            })));
        }
    }

    fn send(&self) {
        let calls = self.calls.take();
        if calls.is_empty() {
            return;
        }
        // `sendBeacon` would add the cookies and the page's URL.
        let request = RequestInit::new();
        request.set_method("POST");
        request.set_credentials(RequestCredentials::Omit);
        request.set_referrer_policy(ReferrerPolicy::NoReferrer);
        request.set_body(
            &serde_json::to_string(&Batch {
                client: browser_family().into(),
                calls,
            })
            .unwrap_or_default()
            .into(),
        );
        _ = Reflect::set(&request, &"keepalive".into(), &true.into());
        let sending: Promise = window().fetch_with_str_and_init(ENDPOINT, &request);
        platform::spawn(Box::pin(async move { _ = JsFuture::from(sending).await }));
    }
}

fn browser_family() -> &'static str {
    let agent = member(&member(&window(), "navigator"), "userAgent")
        .as_string()
        .unwrap_or_default();
    let families = [
        ("Firefox/", "firefox"),
        ("Chrome/", "chromium"),
        ("Safari/", "safari"),
    ];
    families
        .into_iter()
        .find(|(token, _)| agent.contains(token))
        .map_or("other", |(_, family)| family)
}
