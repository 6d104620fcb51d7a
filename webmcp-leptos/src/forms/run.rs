//! A form as a tool: its definition, and a call up to the point of sending.

use std::{cell::RefCell, rc::Rc, sync::Arc};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use serde_json::{Map, Value, json};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, HtmlFormElement, ScrollIntoViewOptions, ScrollLogicalPosition};

use super::{
    control::{Control, attribute},
    labels::Labels,
    reading::Reading,
    submit,
    tool_form::Settings,
};
use crate::{
    action::Tracker,
    call::did_not_run,
    dom::Listener,
    page::{self, Mounted},
    schema::Faults,
    tool::{AnyTool, IntoToolResult, ToolContext, ToolError, ToolResult},
};

const ACTIVE: &str = "data-tool-active";

/// A form's tool, registered until this is dropped.
pub(super) struct FormTool {
    changed: ArcTrigger,
    mounted: Arc<Mounted>,
    _owner: Owner,
}

/// What the calls of one form share.
struct Shared {
    form: HtmlFormElement,
    action: Option<Tracker>,
    /// Present while the form is marked as filled by an agent.
    mark: RefCell<Option<Mark>>,
}

impl FormTool {
    /// `observe` is told of the elements that the schema was read from.
    pub(super) fn new(form: &HtmlFormElement, settings: &Settings, observe: Box<dyn Fn(Vec<Element>)>) -> Self {
        let owner =
            settings.owner.as_ref().and_then(WeakOwner::upgrade).map_or_else(Owner::default, |owner| owner.child());
        let changed = ArcTrigger::new();
        let mounted = owner.with(|| Mounted::declare(define(form, settings, changed.clone(), observe)));
        Self { changed, mounted, _owner: owner }
    }

    /// Reads the form again. During a call that waits, as a form that disables itself while it
    /// sends would otherwise be registered twice more.
    pub(super) fn refresh(&self) {
        let (changed, mounted) = (self.changed.clone(), self.mounted.clone());
        if untrack(|| mounted.running()) == 0 {
            return changed.notify();
        }
        page::runtime::spawn(Box::pin(async move {
            page::wait::until(|| (untrack(|| mounted.running()) == 0).then_some(())).await;
            // By then the page has put the form back as it was.
            page::runtime::next_task().await;
            page::expect_changes();
            changed.notify();
        }));
    }
}

fn define(
    form: &HtmlFormElement,
    settings: &Settings,
    changed: ArcTrigger,
    observe: Box<dyn Fn(Vec<Element>)>,
) -> AnyTool {
    let live = Arc::new(SendWrapper::new((form.clone(), observe)));
    let text = |read: fn(&HtmlFormElement) -> String| {
        let (live, changed) = (live.clone(), changed.clone());
        ArcSignal::derive(move || {
            changed.track();
            read(&live.0)
        })
    };
    let name = text(|form| form.get_attribute("data-toolname").unwrap_or_default());
    let title = text(|form| attribute(form, "tooltitle").unwrap_or_default());
    // Chromium takes an empty description from a form, but not from a script.
    let description = text(|form| match form.get_attribute("tooldescription") {
        Some(text) if text.trim().is_empty() => "A form on this page".into(),
        text => text.unwrap_or_default(),
    });
    let schema = move || {
        let (schema, sources) = Reading::of(&live.0).schema();
        live.1(sources);
        schema
    };
    let shared = Rc::new(Shared {
        form: form.clone(),
        action: settings.action.as_ref().map(|track| track()),
        mark: RefCell::default(),
    });
    let start = move |input: &Value, context| Ok(Box::pin(run(shared.clone(), input.clone(), context)) as _);

    let mut tool = AnyTool::new(name, description, Arc::new(schema), Box::new(start));
    (tool.site, tool.title, tool.enabled) = (settings.site, Some(title), settings.enabled.clone());
    (tool.options, tool.options.one_call_at_a_time) = (settings.options.clone(), true);
    let for_check = form.clone();
    tool.checks.push(Box::new(move |input| check(&Reading::of(&for_check), input)));
    if let Some((message, ask)) = settings.confirm.clone() {
        let form = form.clone();
        let message = Box::new(move |input: &Value| Ok(message(&as_it_would_be(&Reading::of(&form), input))));
        tool.confirm = Some(crate::tool::Confirm { message, ask });
    }
    tool
}

/// Filling is all or nothing, so every value is tried before any is set.
fn check(reading: &Reading, input: &Value) -> Result<(), ToolError> {
    let mut faults = Faults::default();
    _ = reading.asked(input).try_for_each(|(field, value)| match field.objection(value) {
        Some(problem) => faults.add(&field.name, &problem),
        None => std::ops::ControlFlow::Continue(()),
    });
    if faults.is_empty() { Ok(()) } else { Err(ToolError::invalid_input(faults.finish())) }
}

/// The input, with the present value of each field that it leaves out.
fn as_it_would_be(reading: &Reading, input: &Value) -> Value {
    let mut all = input.clone();
    for field in reading.fields.iter().filter(|field| input.get(&field.name).is_none()) {
        all[&field.name] = field.value();
    }
    all
}

async fn run(shared: Rc<Shared>, input: Value, context: ToolContext) -> ToolResult {
    // A form is often replaced by a thank-you, and the answer must still arrive.
    context.outlive_tool();
    let reading = fill(&shared.form, &input).await?;
    let filled: Map<_, _> = reading.asked(&input).map(|(field, _)| (field.name.clone(), field.value())).collect();
    if !reading.auto_submit {
        shared.hand_to_user(&reading);
        return Problems::of(&reading).report(filled).into_tool_result();
    }

    if let Some(action) = &shared.action {
        action.idle(&context).await?;
    }
    if let Some(stopped) = context.stop_reason() {
        return Err(did_not_run(stopped));
    }
    let button = match reading.button_field() {
        Some(name) => {
            Some(reading.buttons.iter().find(|(label, _)| input[&name] == **label).ok_or_else(changed_while_filling)?)
        }
        None => reading.buttons.first(),
    };
    let button = button.map(|(_, button)| button);
    let validates = !shared.form.has_attribute("novalidate")
        && !button.is_some_and(|button| button.has_attribute("formnovalidate"));
    if let Some(error) = Problems::of(&reading).obstacle(validates) {
        shared.hand_to_user(&reading);
        return Err(error);
    }
    if button.is_some_and(Control::is_disabled) {
        return Err(ToolError::failed("The form was filled, but not sent: its button is disabled."));
    }
    submit::submit(&reading, button, shared.action.as_ref(), filled, &context).await
}

fn changed_while_filling() -> ToolError {
    ToolError::failed("The form changed while it was being filled, and was not sent. List the tools again.")
}

/// Fills the form and lets the page react. One field may reset another, so it goes twice if need be.
async fn fill(form: &HtmlFormElement, input: &Value) -> Result<Reading, ToolError> {
    let first = Reading::of(form);
    let count = first.asked(input).inspect(|(field, value)| field.fill(value)).count();
    page::settle().await;
    let mut reading = Reading::of(form);
    if reading
        .asked(input)
        .filter(|(field, value)| !field.holds(value))
        .inspect(|(field, value)| field.fill(value))
        .count()
        > 0
    {
        page::settle().await;
        reading = Reading::of(form);
    }
    // A form that only the user sends is reported as it is.
    if reading.auto_submit {
        if let Some((field, _)) = reading.asked(input).find(|(field, value)| !field.holds(value)) {
            return Err(ToolError::failed(format!(
                "The page did not keep the value of {}, so the form was not sent.",
                field.name
            )));
        }
        if reading.asked(input).count() < count || !form.is_connected() {
            return Err(changed_while_filling());
        }
    }
    Ok(reading)
}

/// What keeps a form from being sent.
#[derive(Default)]
struct Problems {
    /// Each field, its message, and whether it is merely empty.
    invalid: Vec<(String, String, bool)>,
    /// The labels of withheld controls, and whether each is required and empty. Their messages could quote a value.
    for_user: Vec<(String, bool)>,
}

impl Problems {
    fn of(reading: &Reading) -> Self {
        let is_invalid = |control: &&Control| control.will_validate() && !control.validity().valid();
        let mut problems = Self::default();
        for field in &reading.fields {
            if let Some(control) = field.controls.iter().find(is_invalid) {
                problems.invalid.push((
                    field.name.clone(),
                    control.validation_message(),
                    control.validity().value_missing(),
                ));
            }
        }
        for control in reading.withheld.iter().filter(is_invalid) {
            let label =
                Labels::default().name(control).or_else(|| attribute(control, "name")).unwrap_or("a field".into());
            problems.for_user.push((label, control.validity().value_missing()));
        }
        problems
    }

    fn report(self, filled: Map<String, Value>) -> Value {
        let mut report = json!({ "status": "filled", "note": "Nothing was sent. The user can review the form and send it.", "filled": filled });
        let (missing, invalid): (Vec<_>, Vec<_>) = self.invalid.into_iter().partition(|(_, _, is_empty)| *is_empty);
        if !missing.is_empty() {
            report["missing"] = missing.into_iter().map(|(name, ..)| name).collect();
        }
        for (name, message, _) in invalid {
            report["invalid"][name] = message.into();
        }
        if !self.for_user.is_empty() {
            report["user_must_complete"] = self.for_user.into_iter().map(|(label, _)| label).collect();
        }
        report
    }

    fn obstacle(self, validates: bool) -> Option<ToolError> {
        let for_user: Vec<_> =
            self.for_user.into_iter().filter(|(_, is_empty)| validates || *is_empty).map(|(label, _)| label).collect();
        let mut message = String::from("The form was filled, but not sent.");
        if !for_user.is_empty() {
            message += &format!(" The user must complete: {}.", for_user.join(", "));
        }
        if validates && !self.invalid.is_empty() {
            message.extend(self.invalid.iter().map(|(name, problem, _)| format!("\n- {name}: {problem}")));
            return Some(ToolError::invalid_input(message));
        }
        (!for_user.is_empty()).then(|| ToolError::failed(message))
    }
}

/// Stands in for `:tool-form-active`, until the form is sent or reset.
struct Mark {
    form: HtmlFormElement,
    _listeners: [Listener; 2],
}

impl Drop for Mark {
    fn drop(&mut self) {
        _ = self.form.remove_attribute(ACTIVE);
    }
}

impl Shared {
    fn hand_to_user(self: &Rc<Self>, reading: &Reading) {
        self.mark.take();
        let listeners = ["submit", "reset"].map(|name| {
            let shared = Rc::downgrade(self);
            submit::listen_first(&self.form, name, move |event| {
                if name == "submit" {
                    // The agent has its answer already, but the page's code may expect these.
                    submit::mark_as_agent_invoked(&event, drop);
                }
                shared.upgrade().and_then(|shared| shared.mark.take());
            })
        });
        self.mark.replace(Some(Mark { form: self.form.clone(), _listeners: listeners }));
        _ = self.form.set_attribute(ACTIVE, "");

        if let Some((_, button)) = reading.buttons.first() {
            _ = button.unchecked_ref::<HtmlElement>().focus();
        }
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        self.form.scroll_into_view_with_scroll_into_view_options(&options);
    }
}
