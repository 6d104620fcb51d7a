//! A form's definition as a tool.

use std::{rc::Rc, sync::Arc};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use serde_json::Value;
use web_sys::{Element, HtmlFormElement};

use super::{node::attribute, reading::Reading, run::Runner, tool_form::Settings};
use crate::{
    page::{self, Mounted, Routing},
    schema::{Faults, Input},
    tool::{AnyTool, ToolError},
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
        routing: Option<Routing>,
        observe: Box<dyn Fn(Vec<Element>)>,
    ) -> Self {
        let owner = settings
            .owner
            .as_ref()
            .and_then(WeakOwner::upgrade)
            .map_or_else(Owner::default, |owner| owner.child());
        owner.with(|| routing.map(provide_context));
        let changed = ArcTrigger::new();
        let mounted =
            owner.with(|| Mounted::declare(define(form, settings, changed.clone(), observe)));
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
    let runner = Rc::new(Runner::new(form.clone(), settings));
    let action = runner.action.clone();
    let start = move |input: &Input, context| {
        Ok(Box::pin(runner.clone().run(input.value().clone(), context)) as _)
    };

    let mut tool = AnyTool::new(name, description, Arc::new(schema), Box::new(start));
    (tool.site, tool.title, tool.enabled) = (settings.site, Some(title), settings.enabled.clone());
    (tool.options, tool.options.one_call_at_a_time) = (settings.options.clone(), true);
    if let Some(action) = action {
        let form = form.clone();
        tool.delay = Some(Box::new(move |context| {
            let idle = action
                .delay(context)
                .filter(|_| Reading::of(&form).auto_submit)?;
            Some(Box::pin(SendWrapper::new(async {
                idle.await?;
                // The page may now reset the form that it has sent.
                page::settle().await;
                Ok(())
            })))
        }));
    }
    let for_check = form.clone();
    tool.checks.push(Box::new(move |input| {
        check(&Reading::of(&for_check), input.value())
    }));
    if let Some((message, ask)) = settings.confirm.clone() {
        let form = form.clone();
        let message = Box::new(move |input: &Input| {
            Ok(message(&Reading::of(&form).as_it_would_be(input.value())))
        });
        tool.confirm = Some(crate::tool::Confirm { message, ask });
    }
    tool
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
