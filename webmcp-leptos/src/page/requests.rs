//! The requests that the page makes while a call waits for it.
//!
//! The browser reports a request only when it has ended, and never its method. So for that time
//! `fetch` is wrapped, and passes everything through unchanged.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use js_sys::{Function, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;

use crate::platform::{IN_BROWSER, awaited, ignore_rejection, invoke, member, text_of};

#[derive(Clone)]
pub(crate) struct Request {
    pub(crate) url: String,
    pub(crate) is_post: bool,
    response: JsValue,
    /// Resolves when the page can use the answer.
    ended: JsValue,
}

impl Request {
    fn new(resource: &JsValue, options: &JsValue, response: JsValue) -> Self {
        let setting = |name| match member(options, name) {
            given if given.is_undefined() => member(resource, name),
            given => given,
        };
        let method = setting("method").as_string().unwrap_or_default();
        let url = member(resource, "url").as_string();
        // Such a request reports something, and the page does not wait for it.
        let is_beacon = setting("keepalive").is_truthy();
        Self {
            url: url.unwrap_or_else(|| text_of(resource)),
            is_post: method.eq_ignore_ascii_case("post"),
            ended: if is_beacon {
                JsValue::NULL
            } else {
                end_of(&response)
            },
            response,
        }
    }

    /// The response, or `None` if the request failed.
    pub(crate) async fn response(&self) -> Option<JsValue> {
        awaited(&self.response).await.ok()
    }
}

/// A promise that never rejects. Data and code are used whole, while other bodies may never end.
fn end_of(response: &JsValue) -> JsValue {
    let read_copy = Closure::<dyn Fn(JsValue) -> JsValue>::new(|response| {
        let kind = invoke(&member(&response, "headers"), "get", &"content-type".into());
        let kind = kind.and_then(|kind| kind.as_string()).unwrap_or_default();
        let is_used_whole = matches!(
            kind.split(';').next(),
            Some("application/json" | "application/wasm")
        );
        let copy = is_used_whole
            .then(|| invoke(&response, "clone", &JsValue::UNDEFINED))
            .flatten();
        let read = copy.and_then(|copy| invoke(&copy, "blob", &JsValue::UNDEFINED));
        read.unwrap_or_default()
    });
    // The copy is made in a reaction of its own, which runs before the app's code reads the body.
    let read = invoke(response, "then", &read_copy.into_js_value());
    ignore_rejection(&read.unwrap_or_default())
}

/// Our `fetch`, which is the page's until the last watcher is dropped.
struct Wrapper {
    made: RefCell<Vec<Request>>,
    original: Function,
    ours: JsValue,
}

thread_local! {
    static WRAPPER: RefCell<Weak<Wrapper>> = const { RefCell::new(Weak::new()) };
}

type Fetch = dyn Fn(JsValue, JsValue) -> Result<JsValue, JsValue>;

impl Wrapper {
    fn install() -> Rc<Self> {
        let original: Function = member(&window(), "fetch").unchecked_into();
        let wrapper = Rc::new_cyclic(|wrapper: &Weak<Self>| {
            let (fetch, wrapper) = (original.clone(), wrapper.clone());
            let ours = Closure::<Fetch>::new(move |resource, options| {
                let response = fetch.call2(&window(), &resource, &options)?;
                if let Some(wrapper) = wrapper.upgrade() {
                    let request = Request::new(&resource, &options, response.clone());
                    wrapper.made.borrow_mut().push(request);
                }
                Ok(response)
            });
            Self {
                made: RefCell::default(),
                original,
                ours: ours.into_js_value(),
            }
        });
        _ = Reflect::set(&window(), &"fetch".into(), &wrapper.ours);
        WRAPPER.set(Rc::downgrade(&wrapper));
        wrapper
    }
}

impl Drop for Wrapper {
    fn drop(&mut self) {
        // Whoever has wrapped it since still calls ours.
        if member(&window(), "fetch") == self.ours {
            _ = Reflect::set(&window(), &"fetch".into(), &self.original);
        }
    }
}

/// The page's calls of `fetch` from now on, until this is dropped. A native test has none.
pub(crate) struct Requests {
    wrapper: Option<Rc<Wrapper>>,
    first: usize,
}

impl Requests {
    pub(crate) fn watch() -> Self {
        let current = WRAPPER.with_borrow(Weak::upgrade);
        let wrapper = current.or_else(|| IN_BROWSER.then(Wrapper::install));
        let first = wrapper
            .as_ref()
            .map_or(0, |wrapper| wrapper.made.borrow().len());
        Self { wrapper, first }
    }

    pub(crate) fn nth(&self, index: usize) -> Option<Request> {
        let made = self.wrapper.as_ref()?.made.borrow();
        made.get(self.first + index).cloned()
    }

    /// Waits for the requests so far to end, and forgets them.
    pub(super) async fn drain(&mut self) {
        while let Some(request) = self.nth(0) {
            _ = awaited(&request.ended).await;
            self.first += 1;
        }
    }
}
