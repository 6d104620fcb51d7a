use std::{fmt, marker::PhantomData, panic::Location, sync::Arc};

use serde_json::Value;

use super::{
    DescribesOutput, Descriptor, Options, Run, SharedHandler, ToolInput, Undeclared,
    handler::erase_shared, options::option_methods,
};
use crate::schema::{Schema, SchemaResult, TypeSchema};

/// A tool that needs no page state, so that one definition serves the page and a server.
///
/// It is `Send + Sync`, and has no signals and no confirm gate. To add those on the page, turn it
/// into a `Tool` with `Tool::from`.
///
/// ```
/// use webmcp_leptos::prelude::*;
///
/// #[derive(Deserialize, JsonSchema)]
/// struct Convert {
///     miles: f64,
/// }
///
/// async fn convert(input: Convert) -> Json<f64> {
///     Json(input.miles * 1.609344)
/// }
///
/// let tool = SharedTool::new("miles_to_km", "Convert miles to kilometres", convert).read_only();
/// assert_eq!(tool.name(), "miles_to_km");
/// ```
#[derive(Clone)]
#[must_use = "a tool does nothing until it is registered"]
pub struct SharedTool<O = Undeclared> {
    pub(crate) parts: Parts,
    output: PhantomData<fn(O)>,
}

#[derive(Clone)]
pub(crate) struct Parts {
    pub(crate) site: &'static Location<'static>,
    pub(crate) name: String,
    pub(crate) description: String,
    pub(crate) title: Option<String>,
    pub(crate) schema: SharedSchema,
    pub(crate) output: Option<TypeSchema>,
    pub(crate) options: Options,
    pub(crate) run: Run,
}

#[derive(Clone)]
pub(crate) enum SharedSchema {
    Derived(TypeSchema),
    Explicit(Value),
}

impl<O> SharedTool<O> {
    /// A tool whose input schema is derived from the argument of `run`.
    #[track_caller]
    pub fn new<Shape, H>(name: impl Into<String>, description: impl Into<String>, run: H) -> Self
    where
        H: SharedHandler<Shape, Input: ToolInput>,
        O: DescribesOutput<H::Output>,
    {
        let schema = SharedSchema::Derived(H::Input::schema());
        Self::build(name.into(), description.into(), schema, erase_shared(run))
    }

    /// A tool with an explicit JSON Schema, as in [`Tool::with_schema`](crate::Tool::with_schema).
    #[track_caller]
    pub fn with_schema<Shape, H: SharedHandler<Shape>>(
        name: impl Into<String>,
        description: impl Into<String>,
        schema: Value,
        run: H,
    ) -> Self
    where
        O: DescribesOutput<H::Output>,
    {
        let schema = SharedSchema::Explicit(schema);
        Self::build(name.into(), description.into(), schema, erase_shared(run))
    }

    #[track_caller]
    fn build(name: String, description: String, schema: SharedSchema, run: Run) -> Self {
        let parts = Parts {
            site: Location::caller(),
            name,
            description,
            title: None,
            schema,
            output: None,
            options: Options::default(),
            run,
        };
        let output = PhantomData;
        Self { parts, output }
    }

    /// A name for people, which a host may show.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.parts.title = Some(title.into());
        self
    }

    /// Advertises the schema of the answer, as [`Tool::output`](crate::Tool::output) does.
    #[cfg(feature = "schemars")]
    pub fn output<T: schemars::JsonSchema + 'static>(self) -> SharedTool
    where
        super::Json<T>: super::SameAs<O>,
    {
        let (mut parts, output) = (self.parts, PhantomData);
        parts.output = Some(TypeSchema::for_output::<T>());
        SharedTool { parts, output }
    }

    option_methods!(parts.options);
}

impl SharedTool {
    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.parts.name
    }

    /// The tool's descriptor and schema, or why it cannot be defined.
    #[allow(
        dead_code,
        reason = "only a server describes a tool without mounting it"
    )]
    pub(crate) fn describe(&self) -> Result<(Descriptor, Arc<Schema>), String> {
        let parts = &self.parts;
        let schema: SchemaResult = match &parts.schema {
            SharedSchema::Derived(schema) => schema.compile(),
            SharedSchema::Explicit(source) => Schema::explicit(source.clone()).map(Arc::new),
        };
        let schema = schema?;
        let output = parts.output.map(TypeSchema::output_schema).transpose()?;
        let descriptor = Descriptor {
            name: parts.name.clone(),
            title: parts.title.clone(),
            description: parts.description.clone(),
            schema: Some(schema.clone()),
            output_schema: output.map(Arc::new),
            annotations: parts.options.annotations,
            exposed_to: Vec::new(),
        };
        descriptor.check().map(|()| (descriptor, schema))
    }
}

impl<O> fmt::Debug for SharedTool<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SharedTool").field(&self.parts.name).finish()
    }
}
