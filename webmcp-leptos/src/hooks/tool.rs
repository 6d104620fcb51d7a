use std::{
    fmt::{self, Display},
    marker::PhantomData,
    rc::Rc,
};

use leptos::{html::ElementType, prelude::*, server_fn::ServerFn};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use wasm_bindgen::JsCast;

use super::{confirm::approval, presence::is_present, schemas};
use crate::{
    action::{self, ToolAction},
    confirm::{ConfirmFn, IntoQuestion},
    tool::{
        AnyTool, DescribesOutput, Handler, IntoChoice, Phase, SharedSchema, SharedTool, Step,
        ToolError, ToolInput, Undeclared, erase, option_methods, parse, read_choices,
    },
};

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
///
/// `O` is only for [`output`](Self::output) to check. Leave it out when you name the type.
#[must_use = "a tool does nothing until it is registered"]
pub struct Tool<I, O = Undeclared>(AnyTool, PhantomData<fn(I, O)>);

impl<I: DeserializeOwned + 'static, O> Tool<I, O> {
    /// A tool whose input schema is derived from the argument of `run`.
    ///
    /// `name` and `description` are strings, signals or closures. `run` is any [`Handler`]. It runs
    /// untracked under the component's owner, so it reads the latest signals and can use context.
    #[track_caller]
    pub fn new<N, D, Shape, H: Handler<Shape, Input = I>>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        run: H,
    ) -> Self
    where
        I: ToolInput,
        O: DescribesOutput<H::Output>,
    {
        let (name, description) = (
            name.into_reactive_value(),
            description.into_reactive_value(),
        );
        let schema = schemas::derived(I::schema());
        Self::of(AnyTool::new(name, description, schema, erase(run)))
    }

    /// A tool with an explicit JSON Schema, or a signal of one. It needs no `schemars`.
    ///
    /// The schema is advertised as given and enforced as JSON Schema defines it. A keyword that
    /// cannot be enforced fails the tool.
    #[track_caller]
    pub fn with_schema<N, D, S, Shape, H: Handler<Shape, Input = I>>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        schema: impl IntoReactiveValue<ArcSignal<Value>, S>,
        run: H,
    ) -> Self
    where
        O: DescribesOutput<H::Output>,
    {
        let (name, description) = (
            name.into_reactive_value(),
            description.into_reactive_value(),
        );
        let schema = schemas::explicit(schema.into_reactive_value());
        Self::of(AnyTool::new(name, description, schema, erase(run)))
    }

    pub(crate) fn of(tool: AnyTool) -> Self {
        Self(tool, PhantomData)
    }

    fn with(mut self, step: Step) -> Self {
        self.0.steps.add(step);
        self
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

    /// Offers the tool only while this element is in the document.
    ///
    /// Use it under an `<ErrorBoundary>`, which hides its children and tells them nothing of it.
    pub fn while_present<E>(mut self, node_ref: NodeRef<E>) -> Self
    where
        E: ElementType<Output: JsCast + Clone> + 'static,
    {
        self.0.present = Some(is_present(node_ref));
        self
    }

    /// Limits a string or integer field, or the items of a list, to live choices, advertised and
    /// enforced. Each is a value, or a `(value, label)` pair.
    ///
    /// `field` is the name as agents see it; `address.country` reaches a nested one. While a
    /// required field has no choices the tool is disabled, and an optional one is not offered.
    pub fn choices<C: IntoChoice, M>(
        mut self,
        field: &str,
        choices: impl IntoReactiveValue<ArcSignal<Vec<C>>, M>,
    ) -> Self {
        let choices = choices.into_reactive_value();
        let read = move || read_choices(&choices);
        self.0.schema = schemas::limited(self.0.schema, field.into(), Box::new(read));
        self
    }

    /// Advertises the schema of the answer. It compiles only if the handler answers `Json<T>`, or a
    /// `Result` of that.
    #[cfg(feature = "schemars")]
    pub fn output<T: schemars::JsonSchema + 'static>(mut self) -> Tool<I>
    where
        crate::Json<T>: crate::tool::SameAs<O>,
    {
        schemas::set_output(&mut self.0, crate::schema::TypeSchema::for_output::<T>());
        Tool::of(self.0)
    }

    /// Checks a rule across fields, before confirm. An `Err` is answered as `invalid_input`.
    pub fn check<E: Into<String>>(self, rule: impl Fn(&I) -> Result<(), E> + 'static) -> Self {
        self.with(Step::gate(Phase::Check, move |input, _| {
            rule(&parse(input)?).map_err(ToolError::invalid_input)?;
            Ok(None)
        }))
    }

    /// Asks the user before each call, and marks the tool as consequential.
    ///
    /// `message` gets the validated input. It runs again after an approval, and if its text has
    /// changed the user is asked again, so put in it whatever the user is agreeing to.
    ///
    /// This is consent, not authorization: an agent that controls the mouse can click Allow.
    pub fn confirm<Q: IntoQuestion>(self, message: impl ConfirmFn<I, Q>) -> Self {
        let gate = Step::gate(Phase::Confirm, move |input, context| {
            Ok(approval(message(&parse(input)?).into_question(), context))
        });
        self.with(gate).consequential()
    }

    /// Holds a successful answer until `resource` has loaded again, for at most ten seconds, so
    /// that the page shows the new data when the agent looks.
    pub fn wait_for(self, resource: impl IntoFuture + Clone + 'static) -> Self {
        self.with(action::wait_for(resource))
    }

    option_methods!(0.options);
}

impl<I: ToolInput> Tool<I> {
    /// A tool that dispatches an action, so that pending states, optimistic views and refetches
    /// behave as they do for a click.
    ///
    /// An `Action` has one value for all its dispatches, so a call waits until it is idle. If
    /// something else dispatches it meanwhile, the agent is told that the result is unknown. A
    /// `MultiAction` answers each call from its own submission.
    #[track_caller]
    pub fn from_action<Kind, N, D>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
        action: impl ToolAction<I, Kind>,
    ) -> Self {
        let action = action.erase();
        let tracker = (action.track)();
        let queue = Rc::clone(&tracker);
        let run = async move |input: I| {
            let result = tracker.follow(Box::new(|| (action.dispatch)(input))).await;
            result.unwrap_or_else(|| Err(ToolError::failed("The action did not start.")))
        };
        Self::new(name, description, run)
            .with(Step::gate(Phase::Turn, move |_, _| {
                Ok(action::turn(&queue))
            }))
            .with(action::follow_redirect())
    }

    /// A tool that calls a server function, named by its generated struct.
    ///
    /// The struct needs a schema: `#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]`.
    #[track_caller]
    pub fn from_server_fn<N, D>(
        name: impl IntoReactiveValue<ArcSignal<String>, N>,
        description: impl IntoReactiveValue<ArcSignal<String>, D>,
    ) -> Self
    where
        I: ServerFn<Output: Serialize + 'static, Error: Display + 'static>,
    {
        let run = async |input: I| action::answer_for(&input.run_on_client().await);
        Self::new(name, description, run).with(action::follow_redirect())
    }
}

impl<I> From<Tool<I>> for AnyTool {
    fn from(tool: Tool<I>) -> Self {
        tool.0
    }
}

impl From<SharedTool> for AnyTool {
    fn from(SharedTool { parts, .. }: SharedTool) -> Self {
        let schema = match parts.schema {
            SharedSchema::Derived(schema) => schemas::derived(schema),
            SharedSchema::Explicit(source) => schemas::explicit(source.into()),
        };
        let mut tool = Self::new(
            parts.name.into(),
            parts.description.into(),
            schema,
            parts.run,
        );
        tool.site = parts.site;
        tool.title = parts.title.map(Into::into);
        tool.options = parts.options;
        if let Some(schema) = parts.output {
            schemas::set_output(&mut tool, schema);
        }
        tool
    }
}

impl From<SharedTool> for Tool<Value> {
    fn from(shared: SharedTool) -> Self {
        Self::of(shared.into())
    }
}

impl<I, O> fmt::Debug for Tool<I, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
