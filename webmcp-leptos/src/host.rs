//! The browser's WebMCP host. Nothing else touches `modelContext`.
//!
//! A host may be frozen, may have nothing but `registerTool`, and may throw or return no promise.

use js_sys::{Array, Function, JSON, Map, Object, Promise, Reflect};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal};

use crate::{
    call::Input,
    dom::Listener,
    schema::Limits,
    tool::{Descriptor, ToolContext, ToolResult},
};

#[wasm_bindgen]
extern "C" {
    type ModelContext;

    #[wasm_bindgen(method, catch, js_name = registerTool)]
    fn register_tool(this: &ModelContext, tool: &JsValue, options: &JsValue) -> Result<JsValue, JsValue>;

    type Thenable;

    #[wasm_bindgen(method)]
    fn then(this: &Thenable, accepted: &Function, refused: &Function);

    #[wasm_bindgen(catch, js_name = String)]
    fn to_text(value: &JsValue) -> Result<String, JsValue>;
}

/// A member of something that may be absent, or may throw when read.
pub(crate) fn member(target: &JsValue, name: &str) -> JsValue {
    Reflect::get(target, &name.into()).unwrap_or_default()
}

/// Any value as text, such as what a thrown one says.
pub(crate) fn text_of(value: &JsValue) -> String {
    to_text(value).unwrap_or_default()
}

/// What provides `modelContext`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostKind {
    /// The browser itself.
    Native,
    /// A polyfill, an extension or an embedding app.
    Script,
}

pub(crate) struct Host {
    context: ModelContext,
    pub(crate) kind: HostKind,
    /// The `AbortController` of each name. Aborting is the only way to unregister.
    controllers: Map,
    /// These live as long as the page and are bound per tool, so that a host which keeps an old
    /// `execute` never calls into freed memory.
    execute: Function,
    accepted: Function,
    refused: Function,
}

impl Host {
    pub(crate) fn find(on_call: fn(HostCall), on_verdict: fn(&str, u32, Result<(), String>)) -> Option<Self> {
        let global = js_sys::global();
        let mut contexts =
            ["document", "navigator"].into_iter().map(|owner| member(&member(&global, owner), "modelContext"));
        let context = contexts.find(|context| member(context, "registerTool").is_function())?;
        let execute = function(Box::new(move |name, input, options| {
            let mut resolver = None;
            let promise = Promise::new(&mut |resolve, _| resolver = Some(resolve));
            if let Some(resolve) = resolver {
                let signal = member(&options, "signal").dyn_into().ok();
                on_call(HostCall { name, input, signal, resolve, on_abort: None });
            }
            promise.into()
        }));
        let verdict = |accepted: bool| {
            function(Box::new(move |name, serial, cause| {
                let verdict = if accepted { Ok(()) } else { Err(text_of(&cause)) };
                on_verdict(&name, serial.as_f64().unwrap_or_default() as u32, verdict);
                JsValue::UNDEFINED
            }))
        };
        let is_native = text_of(&member(&context, "constructor")).starts_with("function ModelContext() { [native");
        Some(Self {
            kind: if is_native { HostKind::Native } else { HostKind::Script },
            context: context.unchecked_into(),
            controllers: Map::new(),
            execute,
            accepted: verdict(true),
            refused: verdict(false),
        })
    }

    pub(crate) fn offer(&self, descriptor: &Descriptor, serial: u32) {
        let name = JsValue::from(&descriptor.name);
        let outcome = match self.register(&name, descriptor) {
            Ok(outcome) => Promise::resolve(&outcome),
            Err(thrown) => Promise::reject(&thrown),
        };
        let for_listing = |handler: &Function| handler.bind2(&JsValue::NULL, &name, &serial.into()).unchecked_into();
        outcome.unchecked_into::<Thenable>().then(&for_listing(&self.accepted), &for_listing(&self.refused));
    }

    fn register(&self, name: &JsValue, descriptor: &Descriptor) -> Result<JsValue, JsValue> {
        let tool = JSON::parse(&descriptor.to_json())?;
        Reflect::set(&tool, &"execute".into(), &self.execute.bind1(&JsValue::NULL, name))?;
        let controller = AbortController::new()?;
        self.controllers.set(name, &controller);
        let options = Object::new();
        Reflect::set(&options, &"signal".into(), &controller.signal())?;
        if !descriptor.exposed_to.is_empty() {
            let origins: Array = descriptor.exposed_to.iter().map(JsValue::from).collect();
            Reflect::set(&options, &"exposedTo".into(), &origins)?;
        }
        self.context.register_tool(&tool, &options)
    }

    pub(crate) fn withdraw(&self, name: &str) {
        let name = JsValue::from(name);
        let controller = self.controllers.get(&name);
        if self.controllers.delete(&name) {
            controller.unchecked_into::<AbortController>().abort();
        }
    }
}

fn function(body: Box<dyn Fn(String, JsValue, JsValue) -> JsValue>) -> Function {
    Closure::wrap(body).into_js_value().unchecked_into()
}

/// An agent's call, as the host delivers it.
pub(crate) struct HostCall {
    pub(crate) name: String,
    input: JsValue,
    signal: Option<AbortSignal>,
    resolve: Function,
    on_abort: Option<Listener>,
}

impl HostCall {
    pub(crate) fn input(&self, limits: Limits) -> Input<'static> {
        let text = match JSON::stringify(&self.input) {
            Ok(text) if text.is_string() => text,
            Ok(_) => return Input::Value(serde_json::Value::Null),
            Err(thrown) => return Input::Unreadable(format!("The input is not JSON: {}.", text_of(&thrown))),
        };
        // Wasm memory never shrinks, so a huge input is refused before it is copied in.
        match limits.check_size(text.length() as usize) {
            Ok(()) => Input::Text(String::from(text).into()),
            Err(reason) => Input::Unreadable(reason),
        }
    }

    /// Passes the caller's cancellation on to `context`.
    pub(crate) fn cancel_with(&mut self, context: ToolContext) {
        let Some(signal) = &self.signal else { return };
        if signal.aborted() {
            return context.cancel();
        }
        self.on_abort = Some(Listener::new(signal, "abort", move |_| context.cancel()));
    }

    /// Always resolves, because Chromium drops the message of a rejection.
    pub(crate) fn answer(self, result: &ToolResult) {
        let answer = match result {
            Ok(output) => JsValue::from(&*output.to_wire()),
            Err(error) => JSON::parse(&error.to_wire()).unwrap_or_default(),
        };
        _ = self.resolve.call1(&JsValue::NULL, &answer);
    }
}
