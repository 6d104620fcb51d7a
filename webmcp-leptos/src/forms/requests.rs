//! The requests that the page makes while a form is filled or sent.
//!
//! The browser reports a request only when it has ended, and never its method. So for that time
//! `fetch` is wrapped, and passes everything through unchanged.

use std::{cell::RefCell, rc::Rc};

use js_sys::{Function, Promise, Reflect};
use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::node::invoke;
use crate::platform::{member, text_of};

#[derive(Clone)]
pub(super) struct Request {
    pub(super) url: String,
    pub(super) is_post: bool,
    response: JsValue,
}

impl Request {
    fn new(resource: &JsValue, options: &JsValue, response: JsValue) -> Self {
        let method = [options, resource].map(|source| member(source, "method").as_string());
        let method = method.into_iter().flatten().next().unwrap_or_default();
        let url = member(resource, "url").as_string();
        Self {
            url: url.unwrap_or_else(|| text_of(resource)),
            is_post: method.eq_ignore_ascii_case("post"),
            response,
        }
    }

    /// The response, or `None` if the request failed.
    pub(super) async fn response(&self) -> Option<JsValue> {
        awaited(&self.response).await.ok()
    }
}

/// Collects the page's calls of `fetch`, until dropped.
pub(super) struct Requests {
    made: Rc<RefCell<Vec<Request>>>,
    original: Function,
    wrapper: JsValue,
}

type Fetch = dyn Fn(JsValue, JsValue) -> Result<JsValue, JsValue>;

impl Requests {
    pub(super) fn watch() -> Self {
        let made = Rc::new(RefCell::new(Vec::new()));
        let original: Function = member(&window(), "fetch").unchecked_into();
        let (fetch, collected) = (original.clone(), Rc::downgrade(&made));
        let wrapper = Closure::<Fetch>::new(move |resource, options| {
            let response = fetch.call2(&window(), &resource, &options)?;
            if let Some(made) = collected.upgrade() {
                let request = Request::new(&resource, &options, response.clone());
                made.borrow_mut().push(request);
            }
            Ok(response)
        })
        .into_js_value();
        _ = Reflect::set(&window(), &"fetch".into(), &wrapper);
        Self {
            made,
            original,
            wrapper,
        }
    }

    pub(super) fn nth(&self, index: usize) -> Option<Request> {
        self.made.borrow().get(index).cloned()
    }

    /// Resolves once every request so far has been answered or has failed.
    pub(super) async fn answered(&self) {
        for request in (0..).map_while(|index| self.nth(index)) {
            request.response().await;
        }
    }
}

impl Drop for Requests {
    fn drop(&mut self) {
        // Whoever has wrapped it since still calls ours.
        if member(&window(), "fetch") == self.wrapper {
            _ = Reflect::set(&window(), &"fetch".into(), &self.original);
        }
    }
}

pub(super) async fn awaited(value: &JsValue) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::resolve(value)).await
}

/// A `Response`'s status, or `None` for any other value.
pub(super) fn status_of(value: &JsValue) -> Option<u16> {
    let is_response = member(value, "arrayBuffer").is_function();
    let status = member(value, "status").as_f64().filter(|_| is_response)?;
    Some(status as u16)
}

pub(super) async fn body_of(response: &JsValue) -> Option<String> {
    let text = invoke(response, "text", &JsValue::UNDEFINED)?;
    awaited(&text).await.ok()?.as_string()
}
