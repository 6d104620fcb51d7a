use std::{fmt, marker::PhantomData, panic::Location, rc::Rc, sync::Arc};

use reactive_graph::{
    traits::{Get, GetUntracked},
    wrappers::read::ArcSignal,
};
use serde_json::Value;

use super::{Descriptor, Options, Run, Steps, ToolError};
use crate::schema::{Schema, SchemaResult};

/// Gives a tool's input schema as its signals have it now.
pub(crate) type SchemaSource = Arc<dyn Fn() -> SchemaResult + Send + Sync>;

type OutputSource = Box<dyn Fn() -> Result<Arc<Value>, String>>;

/// A [`Tool`](crate::Tool) or a [`SharedTool`](crate::SharedTool) of any input type, for lists of
/// tools.
#[must_use = "a tool does nothing until it is registered"]
pub struct AnyTool {
    pub(crate) site: &'static Location<'static>,
    name: ArcSignal<String>,
    description: ArcSignal<String>,
    pub(crate) title: Option<ArcSignal<String>>,
    pub(crate) enabled: Option<ArcSignal<bool>>,
    /// Whether the element that it is tied to is in the document.
    pub(crate) present: Option<ArcSignal<bool>>,
    pub(crate) schema: SchemaSource,
    pub(crate) output: Option<OutputSource>,
    pub(crate) options: Options,
    pub(crate) steps: Steps,
    pub(crate) run: Run,
    /// Its closures claim to be `Send`, and would panic on another thread.
    stays_on_its_thread: PhantomData<Rc<()>>,
}

/// Whether a tool wants its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stance {
    Active,
    /// Its route is being left, so it keeps its name only until another tool wants it.
    Leaving,
    Disabled,
    /// It cannot be defined, for this reason.
    Broken(String),
}

impl AnyTool {
    #[track_caller]
    pub(crate) fn new(
        name: ArcSignal<String>,
        description: ArcSignal<String>,
        schema: SchemaSource,
        run: Run,
    ) -> Self {
        Self {
            site: Location::caller(),
            name,
            description,
            title: None,
            enabled: None,
            present: None,
            schema,
            output: None,
            options: Options::default(),
            steps: Steps::default(),
            run,
            stays_on_its_thread: PhantomData,
        }
    }

    fn is_enabled(&self) -> bool {
        let mut conditions = self.enabled.iter().chain(&self.present);
        conditions.all(|condition| condition.try_get() == Some(true))
    }

    /// The tool as its signals have it now.
    pub(crate) fn describe(&self) -> (Descriptor, Stance) {
        let schema = (self.schema)();
        let output = self.output.as_ref().map(|source| source()).transpose();
        let title = self.title.as_ref().and_then(Get::try_get);
        let descriptor = Descriptor {
            name: self.name.try_get().unwrap_or_default(),
            title: title.filter(|title| !title.is_empty()),
            description: self.description.try_get().unwrap_or_default(),
            schema: schema.as_ref().ok().cloned(),
            output_schema: output.clone().unwrap_or_default(),
            annotations: self.options.annotations,
            exposed_to: self.options.exposed_to.clone(),
        };
        let stance = match descriptor.check().and(output).and(schema) {
            // What a disabled tool is made of may not have loaded yet.
            _ if !self.is_enabled() => Stance::Disabled,
            Ok(schema) if schema.is_starved() => Stance::Disabled,
            Ok(_) => Stance::Active,
            Err(reason) => Stance::Broken(reason),
        };
        (descriptor, stance)
    }

    /// What a call must fit now, or why the tool takes none.
    pub(crate) fn schema_for_call(&self) -> Result<Arc<Schema>, ToolError> {
        if !self.is_enabled() {
            return Err(ToolError::unavailable());
        }
        match (self.schema)() {
            Ok(schema) if schema.is_starved() => Err(ToolError::unavailable()),
            Ok(schema) => Ok(schema),
            Err(reason) => Err(ToolError::unusable(&reason)),
        }
    }
}

impl fmt::Debug for AnyTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.try_get_untracked().unwrap_or_default();
        f.debug_tuple("Tool").field(&name).finish()
    }
}
