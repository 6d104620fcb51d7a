//! A tool's schemas as closures, which the engine calls and which call the engine.

use std::sync::Arc;

use leptos::prelude::*;
use serde_json::Value;

use super::door::{self, Engine, parts};
use crate::{
    schema::{Choice, Schema, TypeSchema},
    tool::{AnyTool, SchemaSource},
};

const DISPOSED: &str = "a signal in its definition has been disposed";

pub(super) fn engine() -> Result<&'static (impl Engine + ?Sized), &'static str> {
    door::engine().or(Err("the library's code has not been fetched"))
}

pub(crate) fn compile(source: Value) -> Result<Schema, String> {
    engine()?.compile(source)
}

pub(super) fn derived(schema: TypeSchema) -> SchemaSource {
    Arc::new(move || engine()?.derive_input(schema))
}

pub(super) fn explicit(schema: ArcSignal<Value>) -> SchemaSource {
    remembered(Box::new(move || compile(schema.try_get().ok_or(DISPOSED)?)))
}

type Choices = Box<dyn Fn() -> Option<Vec<Choice>> + Send + Sync>;

pub(super) fn limited(base: SchemaSource, field: String, choices: Choices) -> SchemaSource {
    parts::CHOICES.keep();
    remembered(Box::new(move || {
        let (base, choices) = (base()?, choices().ok_or(DISPOSED)?);
        engine()?.limit(&base, &field, &choices)
    }))
}

/// Compiles again only when a signal has changed, yet is current whenever it is read.
pub(crate) fn remembered(
    compile: Box<dyn Fn() -> Result<Schema, String> + Send + Sync>,
) -> SchemaSource {
    let memo = ArcMemo::new_with_compare(move |_| compile().map(Arc::new), |_, _| true);
    Arc::new(move || memo.get())
}

pub(super) fn set_output(tool: &mut AnyTool, schema: TypeSchema) {
    let derive = move || engine()?.derive_output(schema);
    let derived = std::cell::LazyCell::new(derive);
    tool.output = Some(Box::new(move || derived.clone()));
}
