//! The browser's WebMCP host. Nothing else touches `modelContext`.
//!
//! A host may be frozen, may have nothing but `registerTool`, and may throw or return no promise.

use js_sys::{Array, Function, JSON, Map, Object, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal};

use crate::{
    platform::{member, text_of},
    schema::{Input, Limits},
    tool::{Descriptor, ToolResult},
};

#[wasm_bindgen]
extern "C" {
    type ModelContext;

    #[wasm_bindgen(method, getter = registerTool, catch)]
    fn register_tool(this: &ModelContext) -> Result<JsValue, JsValue>;

    /// A tool, or the options of its registration.
    type Dictionary;

    #[wasm_bindgen(method, setter)]
    fn set_execute(this: &Dictionary, execute: &JsValue);

    #[wasm_bindgen(method, setter)]
    fn set_signal(this: &Dictionary, signal: &AbortSignal);

    #[wasm_bindgen(method, setter = exposedTo)]
    fn set_exposed_to(this: &Dictionary, origins: &Array);

    type Thenable;

    #[wasm_bindgen(js_namespace = Promise)]
    fn resolve() -> Thenable;

    #[wasm_bindgen(method)]
    fn then(this: &Thenable, fulfilled: &JsValue, rejected: &JsValue) -> Thenable;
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
    abort: Function,
    /// One `AbortError` for all, as each is slow to make.
    abort_reason: JsValue,
    /// These live as long as the page and are bound per tool, so that a host which keeps an old
    /// `execute` never calls into freed memory.
    execute: Function,
    accepted: Function,
    refused: Function,
}

impl Host {
    pub(crate) fn find(
        on_call: fn(HostCall),
        on_verdict: fn(&str, u32, Result<(), String>),
    ) -> Option<Self> {
        let global = js_sys::global();
        let mut contexts = ["document", "navigator"]
            .into_iter()
            .map(|owner| member(&member(&global, owner), "modelContext"));
        let context = contexts.find(|context| member(context, "registerTool").is_function())?;
        let is_native = text_of(&member(&context, "constructor"))
            .starts_with("function ModelContext() { [native");
        let kind = if is_native {
            HostKind::Native
        } else {
            HostKind::Script
        };
        let execute = function(Box::new(move |name, input, options| {
            let mut resolver = None;
            let promise = Promise::new(&mut |resolve, _| resolver = Some(resolve));
            if let Some(resolve) = resolver {
                let signal = member(&options, "signal").dyn_into().ok();
                on_call(HostCall {
                    name,
                    kind,
                    input,
                    signal,
                    resolve,
                });
            }
            promise.into()
        }));
        let verdict = |accepted: bool| {
            function(Box::new(move |name, serial, cause| {
                let verdict = if accepted {
                    Ok(())
                } else {
                    Err(text_of(&cause))
                };
                on_verdict(&name, serial.as_f64().unwrap_or_default() as u32, verdict);
                JsValue::UNDEFINED
            }))
        };
        Some(Self {
            kind,
            context: context.unchecked_into(),
            controllers: Map::new(),
            abort: member(&AbortController::new().ok()?.into(), "abort").unchecked_into(),
            abort_reason: AbortSignal::abort().reason(),
            execute,
            accepted: verdict(true),
            refused: verdict(false),
        })
    }

    pub(crate) fn offer(&self, descriptor: &Descriptor, serial: u32) {
        let name = JsValue::from(&descriptor.name);
        let outcome = self
            .register(&name, descriptor)
            .unwrap_or_else(|thrown| Promise::reject(&thrown).unchecked_into());
        let for_listing = |handler: &Function| handler.bind2(&JsValue::NULL, &name, &serial.into());
        outcome.then(&for_listing(&self.accepted), &for_listing(&self.refused));
    }

    fn register(&self, name: &JsValue, descriptor: &Descriptor) -> Result<Thenable, JsValue> {
        let tool: Dictionary = JSON::parse(&descriptor.to_json())?.unchecked_into();
        tool.set_execute(&self.execute.bind1(&JsValue::NULL, name));
        let (controller, options) = (
            AbortController::new()?,
            Object::new().unchecked_into::<Dictionary>(),
        );
        self.controllers.set(name, &controller);
        options.set_signal(&controller.signal());
        if !descriptor.exposed_to.is_empty() {
            options.set_exposed_to(&descriptor.exposed_to.iter().map(JsValue::from).collect());
        }
        let register_tool: Function = self.context.register_tool()?.dyn_into()?;
        Ok(call_soon(&register_tool.bind2(
            &self.context,
            &tool,
            &options,
        )))
    }

    pub(crate) fn withdraw(&self, name: &str) {
        let name = JsValue::from(name);
        let controller = self.controllers.get(&name);
        if self.controllers.delete(&name) {
            call_soon(&self.abort.bind1(&controller, &self.abort_reason));
        }
    }
}

/// Calls in order, with no other script in between, once wasm has left the stack. Chromium records the
/// stack of each registration, and with wasm frames that costs as much as all of our own work.
fn call_soon(function: &JsValue) -> Thenable {
    resolve().then(function, &JsValue::UNDEFINED)
}

fn function(body: Box<dyn Fn(String, JsValue, JsValue) -> JsValue>) -> Function {
    Closure::wrap(body).into_js_value().unchecked_into()
}

/// An agent's call, as the host delivers it.
pub(crate) struct HostCall {
    pub(crate) name: String,
    pub(crate) kind: HostKind,
    input: JsValue,
    pub(crate) signal: Option<AbortSignal>,
    resolve: Function,
}

impl HostCall {
    pub(crate) fn input(&self, limits: Limits) -> Result<Input, String> {
        limits.read_js(&self.input, self.kind == HostKind::Native)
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
