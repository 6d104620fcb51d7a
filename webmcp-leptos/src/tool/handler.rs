//! The traits that make a plain function a tool's handler.

use std::{future::ready, rc::Rc, sync::Arc};

use futures::future::{BoxFuture, LocalBoxFuture};
use send_wrapper::SendWrapper;
use serde::{
    Deserialize, Deserializer,
    de::{DeserializeOwned, IgnoredAny},
};

use super::{IntoToolResult, ToolContext, ToolError, ToolResult};
use crate::schema::{Input, TypeSchema};

/// The input of a handler that takes no argument.
#[derive(Clone, Copy, Debug)]
pub struct NoInput;

impl<'de> Deserialize<'de> for NoInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(deserializer).map(|_| Self)
    }
}

/// A type whose schema is known: anything that is `Deserialize` and `JsonSchema`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be a tool's input",
    note = "add `#[derive(Deserialize, JsonSchema)]` to it, or use `with_schema`",
    note = "for a server function, write `#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]`"
)]
pub trait ToolInput: DeserializeOwned + 'static {
    // Its type cannot be named outside this crate, which seals the trait.
    #[doc(hidden)]
    fn schema() -> TypeSchema;
}

impl ToolInput for NoInput {
    fn schema() -> TypeSchema {
        TypeSchema::NoInput
    }
}

#[cfg(feature = "schemars")]
#[diagnostic::do_not_recommend]
impl<T: DeserializeOwned + schemars::JsonSchema + 'static> ToolInput for T {
    fn schema() -> TypeSchema {
        TypeSchema::of::<T>()
    }
}

pub(crate) fn parse<I: DeserializeOwned>(input: &Input) -> Result<I, ToolError> {
    input.parse().map_err(ToolError::invalid_input)
}

type Started<F> = Result<F, ToolError>;

/// A handler of any types. It reads its input and starts, or refuses the input.
pub(crate) type Run =
    Arc<dyn Fn(&Input, ToolContext) -> Started<BoxFuture<'static, ToolResult>> + Send + Sync>;

type LocalRun = Box<dyn Fn(&Input, ToolContext) -> Started<LocalBoxFuture<'static, ToolResult>>>;

/// Lets a page's handler pass the pipeline that a server's does. It must stay on its thread.
pub(crate) fn local_run(run: LocalRun) -> Run {
    let run = SendWrapper::new(run);
    Arc::new(move |input, context| Ok(Box::pin(SendWrapper::new(run(input, context)?))))
}

pub(crate) fn erase<Shape>(handler: impl Handler<Shape>) -> Run {
    let handler = Rc::new(handler);
    local_run(Box::new(move |input, context| {
        Ok(handler.clone().start(parse(input)?, Sealed(context)))
    }))
}

pub(super) fn erase_shared<Shape>(handler: impl SharedHandler<Shape>) -> Run {
    Arc::new(move |input, context| Ok(handler.start(parse(input)?, Sealed(context))))
}

/// It cannot be named outside this crate, which seals the traits whose methods take it.
#[derive(Debug)]
pub struct Sealed(ToolContext);

/// A function that can be a [`Tool`](crate::Tool)'s `run`: sync or async, of `()`, `(input)`,
/// `(ToolContext)` or `(input, ToolContext)`, returning an [`IntoToolResult`]. `Shape` is inferred.
#[diagnostic::on_unimplemented(
    message = "this is not a tool handler, or its answer must be wrapped in `Json(..)`",
    label = "expected a sync or async `Fn` of `()`, `(input)`, `(ToolContext)` or `(input, ToolContext)`",
    note = "the input is one `Deserialize` struct",
    note = "it answers `()`, a string, `Json(value)`, `serde_json::Value`, or a `Result` of one"
)]
pub trait Handler<Shape>: 'static {
    /// What the handler takes.
    type Input: DeserializeOwned + 'static;
    /// What it answers.
    type Output;

    #[doc(hidden)]
    fn start(
        self: Rc<Self>,
        input: Self::Input,
        call: Sealed,
    ) -> LocalBoxFuture<'static, ToolResult>;
}

/// A [`Handler`] that is `Send + Sync` and whose future is `Send`, for a
/// [`SharedTool`](crate::SharedTool).
#[diagnostic::on_unimplemented(
    message = "this is not a shared tool's handler, or its answer must be wrapped in `Json(..)`",
    label = "expected a `Send + Sync` function of `()`, `(input)`, `(ToolContext)` or `(input, ToolContext)`",
    note = "the input is one `Deserialize` struct, and an async function's future must be `Send`",
    note = "it answers `()`, a string, `Json(value)`, `serde_json::Value`, or a `Result` of one"
)]
pub trait SharedHandler<Shape>: Send + Sync + 'static {
    /// What the handler takes.
    type Input: DeserializeOwned + 'static;
    /// What it answers.
    type Output;

    #[doc(hidden)]
    fn start(&self, input: Self::Input, call: Sealed) -> BoxFuture<'static, ToolResult>;
}

#[derive(Debug)]
pub struct Plain;
#[derive(Debug)]
pub struct Async;
#[derive(Debug)]
pub struct WithInput;
#[derive(Debug)]
pub struct WithoutInput;

macro_rules! handler_shape {
    ($marker:ty, [$($generic:ident)?] $input:ty, |$($argument:ident: $kind:ty),*|, $sent:pat, $context:pat) => {
        impl<F, R, $($generic: DeserializeOwned + 'static)?> Handler<(Plain, $marker, ($($kind,)*))> for F
        where
            F: Fn($($kind),*) -> R + 'static,
            R: IntoToolResult,
        {
            type Input = $input;
            type Output = R;

            fn start(self: Rc<Self>, $sent: $input, Sealed($context): Sealed) -> LocalBoxFuture<'static, ToolResult> {
                Box::pin(ready(self($($argument),*).into_tool_result()))
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> Handler<(Async, R, $marker, ($($kind,)*))> for F
        where
            F: AsyncFn($($kind),*) -> R + 'static,
            R: IntoToolResult,
        {
            type Input = $input;
            type Output = R;

            fn start(self: Rc<Self>, $sent: $input, Sealed($context): Sealed) -> LocalBoxFuture<'static, ToolResult> {
                Box::pin(async move { (*self)($($argument),*).await.into_tool_result() })
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> SharedHandler<(Plain, $marker, ($($kind,)*))> for F
        where
            F: Fn($($kind),*) -> R + Send + Sync + 'static,
            R: IntoToolResult,
        {
            type Input = $input;
            type Output = R;

            fn start(&self, $sent: $input, Sealed($context): Sealed) -> BoxFuture<'static, ToolResult> {
                Box::pin(ready(self($($argument),*).into_tool_result()))
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> SharedHandler<(Async, R, $marker, ($($kind,)*))> for F
        where
            F: Fn($($kind),*) -> R + Send + Sync + 'static,
            R: Future<Output: IntoToolResult> + Send + 'static,
        {
            type Input = $input;
            type Output = R::Output;

            fn start(&self, $sent: $input, Sealed($context): Sealed) -> BoxFuture<'static, ToolResult> {
                let running = self($($argument),*);
                Box::pin(async move { running.await.into_tool_result() })
            }
        }
    };
}

handler_shape!(WithoutInput, [] NoInput, | |, _, _);
handler_shape!(WithoutInput, [] NoInput, |context: ToolContext|, _, context);
handler_shape!(WithInput, [I] I, |input: I|, input, _);
handler_shape!(WithInput, [I] I, |input: I, context: ToolContext|, input, context);
