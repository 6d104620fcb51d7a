//! Sending a form, and finding out what came of it.

use std::{cell::RefCell, rc::Rc, time::Duration};

use js_sys::{JSON, Promise, Reflect};
use leptos::prelude::{document, window};
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Event, EventTarget, HtmlElement, HtmlFormElement, Url};

use super::{control::Control, node::attribute, reading::Reading, request::RequestWatch};
use crate::{
    action::{RESULT_LIMIT, Tracker, no_result},
    json::object,
    page, platform,
    platform::Listener,
    platform::{member, text_of},
    tool::{IntoToolResult, ToolContext, ToolError, ToolOutput, ToolResult},
};

/// How long to wait for a post that a script may or may not be making.
const POST_LIMIT: Duration = Duration::from_secs(10);

/// Hears one of the form's events ahead of the page's own listeners.
pub(super) fn listen_first(
    form: &HtmlFormElement,
    name: &'static str,
    handler: impl Fn(Event) + 'static,
) -> Listener {
    let (root, form) = (form.get_root_node(), EventTarget::clone(form));
    let outermost: EventTarget = if root == *document() {
        window().into()
    } else {
        root.into()
    };
    Listener::capturing(&outermost, name, move |event| {
        if event.target().as_ref() == Some(&form) {
            handler(event);
        }
    })
}

/// Gives a submit event what the browser's own form tools give it.
pub(super) fn mark_as_agent_invoked(event: &Event, respond_with: impl Fn(JsValue) + 'static) {
    let respond_with = Closure::<dyn Fn(JsValue)>::new(respond_with).into_js_value();
    for (name, value) in [
        ("agentInvoked", JsValue::TRUE),
        ("respondWith", respond_with),
    ] {
        let property = js_sys::Object::new();
        _ = Reflect::set(&property, &"value".into(), &value);
        _ = Reflect::define_property(
            event.unchecked_ref::<js_sys::Object>(),
            &name.into(),
            &property,
        );
    }
}

#[derive(Default)]
struct Dispatch {
    event: Option<Event>,
    response: Option<JsValue>,
    /// A script has collected the fields, as it would to send them.
    was_read: bool,
}

pub(super) async fn submit(
    reading: &Reading,
    button: Option<&Control>,
    action: Option<&dyn Tracker>,
    filled: Value,
    context: &ToolContext,
) -> ToolResult {
    let form = &reading.form;
    let setting = |name: &str| {
        button
            .and_then(|button| attribute(button, &format!("form{name}")))
            .or_else(|| attribute(form, name))
    };
    let (target, method) = (
        setting("action").unwrap_or_default(),
        setting("method").unwrap_or_default().to_ascii_lowercase(),
    );
    let from = platform::location();

    let posting = resolve(&target)
        .filter(|_| method == "post" && !target.is_empty())
        .and_then(|url| RequestWatch::new(url.href()));

    let dispatch = Rc::new(RefCell::new(Dispatch::default()));
    let request = || {
        let seen = dispatch.clone();
        let _listener = listen_first(form, "submit", move |event| {
            let responded = seen.clone();
            mark_as_agent_invoked(&event, move |response| {
                responded.borrow_mut().response = Some(response)
            });
            seen.borrow_mut().event = Some(event);
        });
        let read = dispatch.clone();
        let _reader = Listener::new(form, "formdata", move |_| read.borrow_mut().was_read = true);
        match button {
            // Its click handler may be what tells "Save draft" from "Publish".
            Some(button) => button.unchecked_ref::<HtmlElement>().click(),
            None => _ = form.request_submit(),
        }
    };
    let action_result = match action {
        Some(action) => action.follow(Box::new(request)).await,
        None => {
            request();
            None
        }
    };

    let Dispatch {
        event,
        response,
        was_read,
    } = dispatch.take();
    let Some(event) = event else {
        return Err(ToolError::failed(
            "The form was filled, but its button did not submit it. The page may have acted on the click: look at it.",
        ));
    };
    if let Some(result) = action_result {
        return result;
    }
    if let Some(response) = response {
        return platform::within(RESULT_LIMIT, page_response(response))
            .await
            .unwrap_or_else(|| Err(no_result()));
    }
    let mut answer = object([("status", "submitted".into()), ("filled", filled)]);
    if !event.default_prevented() {
        if method != "dialog" {
            answer["location"] = without_query(&target).into();
        }
        return answer.into_tool_result();
    }
    if action.is_some() {
        return Err(ToolError::failed(
            "The page took the form and has not run its action, so the outcome is unknown. Check before you try again.",
        ));
    }
    let status = match posting.filter(|_| was_read) {
        Some(posting) => {
            let status = platform::within(POST_LIMIT, posting.status());
            platform::unless(context.unloading(), status)
                .await
                .ok()
                .flatten()
                .flatten()
        }
        None => None,
    };
    if let Some(status) = status.filter(|status| *status >= 400) {
        return Err(ToolError::failed(format!(
            "The form was submitted, and the server answered {status}."
        )));
    }
    let arrival = page::rest_after_navigation(status.map(|_| &*from));
    let arrived = match platform::unless(context.unloading(), arrival).await {
        Ok(arrived) => arrived,
        // The page's script has sent the form itself, or gone on to another page.
        Err(destination) => {
            answer["location"] = destination.into();
            return answer.into_tool_result();
        }
    };
    if status.is_none() && platform::location() == from {
        // A script that stops the browser's submission may or may not send the data itself.
        answer["status"] = "passed_to_page".into();
        answer["note"] =
            "The page's script took the form and reported no result. Look at the page.".into();
    }
    answer["location"] = without_withheld(&platform::location(), reading).into();
    if !arrived {
        answer["still_loading"] = true.into();
    }
    answer.into_tool_result()
}

async fn page_response(response: JsValue) -> ToolResult {
    let reason = |thrown: JsValue| {
        ToolError::failed(
            member(&thrown, "message")
                .as_string()
                .unwrap_or_else(|| text_of(&thrown)),
        )
    };
    let value = JsFuture::from(Promise::resolve(&response))
        .await
        .map_err(reason)?;
    if let Some(text) = value.as_string() {
        return text.into_tool_result();
    }
    let Some(json) = JSON::stringify(&value).map_err(reason)?.as_string() else {
        return ().into_tool_result();
    };
    Ok(ToolOutput::json(json))
}

fn resolve(url: &str) -> Option<Url> {
    Url::new_with_base(url, &document().base_uri().ok()??).ok()
}

fn without_query(target: &str) -> Option<String> {
    let url = resolve(target)?;
    let is_ours = window()
        .location()
        .origin()
        .is_ok_and(|origin| origin == url.origin());
    Some(if is_ours {
        url.pathname()
    } else {
        url.origin() + &url.pathname()
    })
}

fn without_withheld(location: &str, reading: &Reading) -> Option<String> {
    let url = resolve(location)?;
    for name in reading
        .withheld
        .iter()
        .filter_map(|control| control.get_attribute("name"))
    {
        url.search_params().delete(&name);
    }
    Some(url.pathname() + &url.search())
}
