use js_sys::{Array, Function, JSON, Map, Object, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{AbortController, AbortSignal};

use super::{HostCall, HostKind, ModelContext};
use crate::{
    platform::{member, text_of},
    tool::Descriptor,
};

#[wasm_bindgen]
extern "C" {
    type Registrar;

    #[wasm_bindgen(method, getter = registerTool, catch)]
    fn register_tool(this: &Registrar) -> Result<JsValue, JsValue>;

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

/// Hears whether the host took the listing with this name and serial number, or why not.
type OnVerdict = fn(&str, u32, Result<(), String>);

/// The page's line to a host.
pub(crate) struct Host {
    context: Registrar,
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
    pub(crate) fn connect(
        context: ModelContext,
        on_call: fn(HostCall),
        on_verdict: OnVerdict,
    ) -> Option<Self> {
        let verdict = |accepted: bool| {
            function(Box::new(move |name, serial, cause| {
                let verdict = if accepted {
                    Ok(())
                } else {
                    Err(explain(&cause))
                };
                on_verdict(&name, serial.as_f64().unwrap_or_default() as u32, verdict);
                JsValue::UNDEFINED
            }))
        };
        let execute = function(Box::new(move |name, input, options| {
            let (promise, resolve) = pending_promise();
            let signal = member(&options, "signal").dyn_into().ok();
            on_call(HostCall {
                name,
                input,
                signal,
                resolve,
            });
            promise.into()
        }));
        Some(Self {
            kind: context.kind(),
            context: context.0.unchecked_into(),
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
        let outcome = self.register(&name, descriptor);
        let outcome = outcome.unwrap_or_else(|thrown| Promise::reject(&thrown).unchecked_into());
        let for_listing = |handler: &Function| handler.bind2(&JsValue::NULL, &name, &serial.into());
        outcome.then(&for_listing(&self.accepted), &for_listing(&self.refused));
    }

    fn register(&self, name: &JsValue, descriptor: &Descriptor) -> Result<Thenable, JsValue> {
        let tool: Dictionary = JSON::parse(&descriptor.to_json())?.unchecked_into();
        tool.set_execute(&self.execute.bind1(&JsValue::NULL, name));
        let controller = AbortController::new()?;
        self.controllers.set(name, &controller);
        let options: Dictionary = Object::new().unchecked_into();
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

    /// Asks agents not to look at the tools until the result is dropped, if the host can do that.
    pub(crate) fn ask_to_wait(&self) -> Option<Waiting> {
        let wait: Function = member(&self.context, "waitForToolsUntil").dyn_into().ok()?;
        let (promise, resolve) = pending_promise();
        // It throws where a permissions policy forbids tools.
        wait.call1(&self.context, &promise).ok()?;
        Some(Waiting(resolve))
    }
}

pub(crate) struct Waiting(Function);

impl Drop for Waiting {
    fn drop(&mut self) {
        call_soon(&self.0);
    }
}

/// A polyfill's refusal of a page that is not origin-keyed has no message of its own.
fn explain(refusal: &JsValue) -> String {
    let is_security_error = member(refusal, "name") == "SecurityError";
    if is_security_error && member(&js_sys::global(), "originAgentCluster") == false {
        return "SecurityError: serve the page with the header `Origin-Agent-Cluster: ?1`".into();
    }
    text_of(refusal)
}

/// A promise, and the function that resolves it.
fn pending_promise() -> (Promise, Function) {
    let mut resolver = JsValue::UNDEFINED;
    let promise = Promise::new(&mut |resolve, _| resolver = resolve.into());
    (promise, resolver.unchecked_into())
}

/// Calls in order, with no other script in between, once wasm has left the stack. Chromium records
/// the stack of each registration, and with wasm frames that costs as much as all of our own work.
fn call_soon(function: &JsValue) -> Thenable {
    resolve().then(function, &JsValue::UNDEFINED)
}

fn function(body: Box<dyn Fn(String, JsValue, JsValue) -> JsValue>) -> Function {
    Closure::wrap(body).into_js_value().unchecked_into()
}
