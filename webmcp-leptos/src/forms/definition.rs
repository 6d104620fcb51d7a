//! A form's definition as a tool.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use serde_json::Value;
use web_sys::{Element, HtmlFormElement};

use super::{node::attribute, reading::Reading, run::Runner, settings::Settings};
use crate::{
    action::{self, Tracker},
    page::{self, Mounted, rest},
    platform,
    schema::{Faults, Input},
    tool::{AnyTool, OnUnmount, Phase, Step, ToolError, local_run},
};

/// A form's tool, registered until this is dropped.
pub(super) struct FormTool {
    changed: ArcTrigger,
    mounted: Arc<Mounted>,
    _owner: Owner,
}

impl FormTool {
    /// `observe` is told of the elements that the schema was read from.
    pub(super) fn new(
        form: &HtmlFormElement,
        settings: &Settings,
        observe: Box<dyn Fn(Vec<Element>)>,
    ) -> Self {
        let owner = settings
            .owner
            .as_ref()
            .and_then(WeakOwner::upgrade)
            .map_or_else(Owner::default, |owner| owner.child());
        let changed = ArcTrigger::new();
        let mounted = owner.with(|| {
            Mounted::declare(
                define(form, settings, changed.clone(), observe),
                page::claim,
            )
        });
        Self {
            changed,
            mounted,
            _owner: owner,
        }
    }

    /// Reads the form again. During a call that waits, as a form that disables itself while it
    /// sends would otherwise be registered twice more.
    pub(super) fn refresh(&self) {
        let (changed, mounted) = (self.changed.clone(), self.mounted.clone());
        if untrack(|| mounted.running()) == 0 {
            return changed.notify();
        }
        platform::spawn(Box::pin(async move {
            platform::until(move || mounted.running() == 0).await;
            // By then the page has put the form back as it was.
            platform::next_task().await;
            rest::expect_changes();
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
    let runner = Rc::new(Runner::new(form.clone(), settings));
    let action = runner.action.clone();
    let start = move |input: &Input, context| {
        Ok(Box::pin(runner.clone().run(input.value().clone(), context)) as _)
    };

    let mut tool = AnyTool::new(
        name,
        description,
        Arc::new(schema),
        local_run(Box::new(start)),
    );
    tool.site = settings.site;
    tool.title = Some(title);
    tool.enabled = settings.enabled.clone();
    tool.options = settings.options.clone();
    tool.options.one_call_at_a_time = true;
    // A form is often replaced by a thank-you, and the answer must still arrive.
    tool.options.on_unmount.get_or_insert(OnUnmount::Finish);
    if let Some(action) = action {
        tool.steps.add(wait_for_action(form.clone(), action));
        tool.steps.add(action::follow_redirect());
    }
    let for_check = form.clone();
    tool.steps.add(Step::gate(Phase::Check, move |input, _| {
        check(&Reading::of(&for_check), input.value()).map(|()| None)
    }));
    if let Some(confirm) = settings.confirm.clone() {
        let form = form.clone();
        tool.steps
            .add(Step::gate(Phase::Confirm, move |input, context| {
                Ok(confirm(
                    &Reading::of(&form).as_it_would_be(input.value()),
                    context,
                ))
            }));
    }
    tool
}

fn wait_for_action(form: HtmlFormElement, action: Rc<dyn Tracker>) -> Step {
    Step::gate(Phase::Turn, move |_, _| {
        let Some(idle) = action::turn(&action).filter(|_| Reading::of(&form).auto_submit) else {
            return Ok(None);
        };
        Ok(Some(Box::pin(SendWrapper::new(async {
            idle.await?;
            // The page may now reset the form that it has sent.
            rest::settle().await;
            Ok(())
        }))))
    })
}

/// Filling is all or nothing, so every value is tried before any is set.
fn check(reading: &Reading, input: &Value) -> Result<(), ToolError> {
    let mut faults = Faults::default();
    _ = reading
        .asked(input)
        .try_for_each(|(field, value)| match field.objection(value) {
            Some(problem) => faults.add(&field.name, &problem),
            None => std::ops::ControlFlow::Continue(()),
        });
    if faults.is_empty() {
        Ok(())
    } else {
        Err(ToolError::invalid_input(faults.finish()))
    }
}
