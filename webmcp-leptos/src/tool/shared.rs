use std::{panic::Location, sync::Arc};

use futures::future::BoxFuture;
use serde_json::Value;

use super::{
    AnyTool, Options, SharedHandler, Tool, ToolContext, ToolError, ToolInput, ToolResult,
    handler::parse, options::option_methods,
};
use crate::schema::{Input, Schema, SchemaResult};

type Run = Arc<
    dyn Fn(&Input, ToolContext) -> Result<BoxFuture<'static, ToolResult>, ToolError> + Send + Sync,
>;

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
pub struct SharedTool {
    site: &'static Location<'static>,
    name: String,
    description: String,
    title: Option<String>,
    schema: SchemaResult,
    pub(crate) options: Options,
    pub(crate) run: Run,
}

impl SharedTool {
    /// A tool whose input schema is derived from the argument of `run`.
    #[track_caller]
    pub fn new<Shape, H>(name: impl Into<String>, description: impl Into<String>, run: H) -> Self
    where
        H: SharedHandler<Shape, Input: ToolInput>,
    {
        Self::build(
            name.into(),
            description.into(),
            H::Input::schema().compile(),
            erase(run),
        )
    }

    /// A tool with an explicit JSON Schema, as in [`Tool::with_schema`].
    #[track_caller]
    pub fn with_schema<Shape>(
        name: impl Into<String>,
        description: impl Into<String>,
        schema: Value,
        run: impl SharedHandler<Shape>,
    ) -> Self {
        Self::build(
            name.into(),
            description.into(),
            Schema::explicit(schema).map(Arc::new),
            erase(run),
        )
    }

    #[track_caller]
    fn build(name: String, description: String, schema: SchemaResult, run: Run) -> Self {
        Self {
            site: Location::caller(),
            name,
            description,
            title: None,
            schema,
            options: Options::default(),
            run,
        }
    }

    /// The tool's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A name for people, which a host may show.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.title = Some(title.into());
        self
    }

    option_methods!(options);

    /// The tool's descriptor and schema, or why it cannot be defined.
    #[cfg(feature = "axum")]
    pub(crate) fn describe(&self) -> Result<(super::Descriptor, Arc<Schema>), String> {
        let schema = self.schema.clone()?;
        let descriptor = super::Descriptor {
            name: self.name.clone(),
            title: self.title.clone(),
            description: self.description.clone(),
            schema: Some(schema.clone()),
            annotations: self.options.annotations,
            exposed_to: Vec::new(),
        };
        descriptor.check().map(|()| (descriptor, schema))
    }
}

fn erase<Shape>(handler: impl SharedHandler<Shape>) -> Run {
    Arc::new(move |input, context| Ok(handler.start(parse(input)?, context)))
}

impl From<SharedTool> for AnyTool {
    fn from(shared: SharedTool) -> Self {
        let SharedTool {
            site,
            name,
            description,
            title,
            schema,
            options,
            run,
        } = shared;
        let schema = Arc::new(move || schema.clone());
        let mut tool = Self::new(
            name.into(),
            description.into(),
            schema,
            Box::new(move |input, context| Ok(run(input, context)?)),
        );
        (tool.site, tool.title, tool.options) = (site, title.map(Into::into), options);
        tool
    }
}

impl From<SharedTool> for Tool<Value> {
    fn from(shared: SharedTool) -> Self {
        AnyTool::from(shared).typed()
    }
}
