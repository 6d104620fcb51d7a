//! What has been typed for each tool, and what came of it.

use std::collections::HashMap;

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use serde_json::{Value, json};

use crate::{RegisteredTool, ToolResult, platform::spawn};

#[derive(Clone, Default)]
pub(super) enum Outcome {
    #[default]
    NotRun,
    /// The panel's own word on why there is no answer.
    Problem(String),
    Running(AbortHandle),
    Answered(ToolResult),
}

#[derive(Clone, Copy)]
pub(super) struct Draft {
    /// What the form holds.
    pub(super) input: RwSignal<Value>,
    /// The text of the JSON editor, while that stands in for the form.
    pub(super) json: RwSignal<Option<String>>,
    pub(super) outcome: RwSignal<Outcome>,
}

impl Draft {
    fn new() -> Self {
        Self {
            input: RwSignal::new(json!({})),
            json: RwSignal::default(),
            outcome: RwSignal::default(),
        }
    }

    /// What was wrong with the last text says nothing about the new one.
    pub(super) fn set_json(self, text: Option<String>) {
        self.json.set(text);
        if matches!(self.outcome.get(), Outcome::Problem(_)) {
            self.outcome.set(Outcome::NotRun);
        }
    }

    pub(super) fn is_running(self) -> bool {
        matches!(*self.outcome.read(), Outcome::Running(_))
    }

    pub(super) fn run(self, tool: &RegisteredTool, input: Value) {
        let (call, handle) = abortable(tool.call(input));
        self.outcome.set(Outcome::Running(handle));
        spawn(Box::pin(async move {
            let cancelled = "You cancelled the call. Calls shows how it ended.";
            self.outcome.try_set(match call.await {
                Ok(result) => Outcome::Answered(result),
                Err(_) => Outcome::Problem(cancelled.into()),
            });
        }));
    }

    pub(super) fn cancel(self) {
        if let Outcome::Running(handle) = self.outcome.get() {
            handle.abort();
        }
    }
}

/// A [`Draft`] for each name, which lasts as long as the owner that made this.
#[derive(Clone, Copy)]
pub(super) struct Drafts {
    owner: StoredValue<Owner>,
    by_name: StoredValue<HashMap<String, Draft>>,
}

impl Drafts {
    pub(super) fn new() -> Self {
        Self {
            owner: StoredValue::new(Owner::new()),
            by_name: StoredValue::default(),
        }
    }

    pub(super) fn of(self, name: &str) -> Draft {
        let new = || self.owner.get_value().with(Draft::new);
        *self
            .by_name
            .write_value()
            .entry(name.into())
            .or_insert_with(new)
    }
}
