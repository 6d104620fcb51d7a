use std::{marker::PhantomData, panic::Location, rc::Rc, sync::Arc};

use futures::future::{BoxFuture, LocalBoxFuture};
use reactive_graph::{
    IntoReactiveValue,
    computed::ArcMemo,
    traits::{Get, With},
    wrappers::read::ArcSignal,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::{
    Descriptor, Handler, Options, ToolContext, ToolError, ToolInput, ToolResult, handler::parse,
    options::option_methods,
};
use crate::schema::{Input, Schema, SchemaResult};

type SchemaSource = Arc<dyn Fn() -> SchemaResult + Send + Sync>;
type OnInput<T> = Box<dyn Fn(&Input) -> Result<T, ToolError>>;
type Delay = Box<dyn Fn(&ToolContext) -> Option<BoxFuture<'static, Result<(), ToolError>>>>;
type Run =
    Box<dyn Fn(&Input, ToolContext) -> Result<LocalBoxFuture<'static, ToolResult>, ToolError>>;

/// A tool of a page, whose handler takes `I`. Give it to [`use_webmcp_tool`](crate::use_webmcp_tool).
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[derive(Deserialize, JsonSchema)]
/// struct Rename {
///     /// The list's new title.
///     title: String,
/// }
///
/// #[component]
/// fn List(title: RwSignal<String>) -> impl IntoView {
///     use_webmcp_tool(
///         Tool::new("rename_list", "Rename the list", move |input: Rename| title.set(input.title))
///             .confirm(move |input| format!("Rename {} to {}?", title.get(), input.title)),
///     );
///     view! { <h1>{title}</h1> }
/// }
/// ```
#[must_use = "a tool does nothing until it is registered"]
pub struct Tool<I>(pub(crate) AnyTool, PhantomData<fn(I)>);

/// A [`Tool`] or a [`SharedTool`](crate::SharedTool) of any input type, for lists of tools.
#[must_use = "a tool does nothing until it is registered"]
pub struct AnyTool {
    pub(crate) site: &'static Location<'static>,
    name: ArcSignal<String>,
    description: ArcSignal<String>,
    pub(crate) title: Option<ArcSignal<String>>,
    pub(crate) enabled: Option<ArcSignal<bool>>,
    schema: SchemaSource,
    pub(crate) options: Options,
    pub(crate) checks: Vec<OnInput<()>>,
    pub(crate) confirm: Option<Confirm>,
    pub(crate) delay: Option<Delay>,
    pub(crate) run: Run,
}

/// Puts a question to the user.
pub(crate) type Ask = fn(String, ToolContext) -> BoxFuture<'static, Result<(), ToolError>>;

/// A tool's confirm gate. It brings its own way to ask, so that an app without one links no dialog.
pub(crate) struct Confirm {
    pub(crate) message: OnInput<Option<String>>,
    pub(crate) ask: Ask,
}

/// Whether a tool wants its name.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stance {
    Active,
    Disabled,
    /// It cannot be defined, for this reason.
    Broken(String),
}

impl<I: DeserializeOwned + 'static> Tool<I> {
    /// A tool whose input schema is derived from the argument of `run`.
    ///
    /// `name` and `description` are strings, signals or closures. `run` is any [`Handler`]. It runs
    /// untracked under the component's owner, so it reads the latest signals and can use context.
    #[track_caller]
    pub fn new<N, D, Shape>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        run: impl Handler<Shape, Input = I>,
    ) -> Self
    where
        I: ToolInput,
    {
        let (name, description) = (
            name.into_reactive_value(),
            description.into_reactive_value(),
        );
        AnyTool::new(
            name,
            description,
            Arc::new(|| I::schema().compile()),
            erase(run),
        )
        .typed()
    }

    /// A tool with an explicit JSON Schema, or a signal of one. It needs no `schemars`.
    ///
    /// The schema is advertised as given and enforced as JSON Schema defines it. A keyword that
    /// cannot be enforced fails the tool.
    #[track_caller]
    pub fn with_schema<N, D, S, Shape>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        schema: impl IntoReactiveValue<ArcSignal<Value>, S>,
        run: impl Handler<Shape, Input = I>,
    ) -> Self {
        let (name, description) = (
            name.into_reactive_value(),
            description.into_reactive_value(),
        );
        AnyTool::new(
            name,
            description,
            explicit(schema.into_reactive_value()),
            erase(run),
        )
        .typed()
    }

    /// A name for people, which a host may show.
    pub fn title<M>(mut self, title: impl IntoReactiveValue<ArcSignal<String>, M>) -> Self {
        self.0.title = Some(title.into_reactive_value());
        self
    }

    /// Offers the tool only while `enabled` is true.
    pub fn enabled<M>(mut self, enabled: impl IntoReactiveValue<ArcSignal<bool>, M>) -> Self {
        self.0.enabled = Some(enabled.into_reactive_value());
        self
    }

    /// Limits a string field, or the items of a list, to live choices, advertised and enforced.
    ///
    /// `field` is the name as agents see it; `address.country` reaches a nested one. While a
    /// required field has no choices the tool is disabled, and an optional one is not offered.
    pub fn choices<M>(
        mut self,
        field: &str,
        choices: impl IntoReactiveValue<ArcSignal<Vec<String>>, M>,
    ) -> Self {
        self.0.schema = limited(self.0.schema, field.into(), choices.into_reactive_value());
        self
    }

    /// Checks a rule across fields, before confirm. An `Err` is answered as `invalid_input`.
    pub fn check<E: Into<String>>(mut self, rule: impl Fn(&I) -> Result<(), E> + 'static) -> Self {
        self.0.checks.push(Self::on_input(move |input| {
            rule(input).map_err(ToolError::invalid_input)
        }));
        self
    }

    option_methods!(0.options);

    pub(crate) fn on_input<T>(read: impl Fn(&I) -> Result<T, ToolError> + 'static) -> OnInput<T> {
        Box::new(move |input| read(&parse(input)?))
    }
}

fn erase<Shape>(handler: impl Handler<Shape>) -> Run {
    let handler = Rc::new(handler);
    Box::new(move |input, context| Ok(handler.clone().start(parse(input)?, context)))
}

/// What a schema becomes when the signal behind it has been disposed.
const DISPOSED: &str = "a signal in its definition has been disposed";

fn explicit(schema: ArcSignal<Value>) -> SchemaSource {
    remembered(Box::new(move || {
        Schema::explicit(schema.try_get().ok_or(DISPOSED)?)
    }))
}

fn limited(base: SchemaSource, field: String, choices: ArcSignal<Vec<String>>) -> SchemaSource {
    remembered(Box::new(move || {
        let base = base()?;
        choices
            .try_with(|choices| base.with_choices(&field, choices))
            .ok_or(DISPOSED)?
    }))
}

/// Compiles again only when a signal has changed, yet is current whenever it is read.
fn remembered(compile: Box<dyn Fn() -> Result<Schema, String> + Send + Sync>) -> SchemaSource {
    let memo = ArcMemo::new_with_compare(move |_| compile().map(Arc::new), |_, _| true);
    Arc::new(move || memo.get())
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
            schema,
            options: Options::default(),
            checks: Vec::new(),
            confirm: None,
            delay: None,
            run,
        }
    }

    pub(crate) fn typed<I>(self) -> Tool<I> {
        Tool(self, PhantomData)
    }

    /// The tool as its signals have it now.
    pub(crate) fn describe(&self) -> (Descriptor, Stance) {
        let schema = (self.schema)();
        let descriptor = Descriptor {
            name: self.name.try_get().unwrap_or_default(),
            title: self
                .title
                .as_ref()
                .and_then(Get::try_get)
                .filter(|title| !title.is_empty()),
            description: self.description.try_get().unwrap_or_default(),
            schema: schema.as_ref().ok().cloned(),
            annotations: self.options.annotations,
            exposed_to: self.options.exposed_to.clone(),
        };
        let enabled = self
            .enabled
            .as_ref()
            .is_none_or(|enabled| enabled.try_get() == Some(true));
        let stance = match descriptor.check().and(schema) {
            // What a disabled tool is made of may not have loaded yet.
            _ if !enabled => Stance::Disabled,
            Ok(schema) if schema.is_starved() => Stance::Disabled,
            Ok(_) => Stance::Active,
            Err(reason) => Stance::Broken(reason),
        };
        (descriptor, stance)
    }
}

impl<I> From<Tool<I>> for AnyTool {
    fn from(tool: Tool<I>) -> Self {
        tool.0
    }
}
