//! The traits that make a plain function a tool's handler.

use std::{future::ready, rc::Rc};

use futures::future::{BoxFuture, LocalBoxFuture};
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
    note = "add `#[derive(Deserialize, JsonSchema)]` to it, or use `with_schema`"
)]
pub trait ToolInput: DeserializeOwned + 'static {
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

/// A function that can be a [`Tool`](crate::Tool)'s `run`: sync or async, of `()`, `(input)` or
/// `(input, ToolContext)`, returning an [`IntoToolResult`]. `Shape` is inferred.
#[diagnostic::on_unimplemented(
    message = "this is not a tool handler",
    label = "expected a sync or async `Fn` of `()`, `(input)` or `(input, ToolContext)`",
    note = "the input is one `Deserialize` struct",
    note = "it returns `()`, a string, `Json<T>`, `serde_json::Value`, or a `Result` of one"
)]
pub trait Handler<Shape>: 'static {
    /// What the handler takes.
    type Input: DeserializeOwned + 'static;

    #[doc(hidden)]
    fn start(
        self: Rc<Self>,
        input: Self::Input,
        context: ToolContext,
    ) -> LocalBoxFuture<'static, ToolResult>;
}

/// A [`Handler`] that is `Send + Sync` and whose future is `Send`, for a
/// [`SharedTool`](crate::SharedTool).
#[diagnostic::on_unimplemented(
    message = "this is not a shared tool's handler",
    label = "expected a `Send + Sync` function of `()`, `(input)` or `(input, ToolContext)`",
    note = "the input is one `Deserialize` struct, and an async function's future must be `Send`",
    note = "it returns `()`, a string, `Json<T>`, `serde_json::Value`, or a `Result` of one"
)]
pub trait SharedHandler<Shape>: Send + Sync + 'static {
    /// What the handler takes.
    type Input: DeserializeOwned + 'static;

    #[doc(hidden)]
    fn start(&self, input: Self::Input, context: ToolContext) -> BoxFuture<'static, ToolResult>;
}

pub struct Plain;
pub struct Async;

macro_rules! handler_shape {
    ([$($generic:ident)?] $input:ty, |$($argument:ident: $kind:ty),*|, $sent:pat, $context:pat) => {
        impl<F, R, $($generic: DeserializeOwned + 'static)?> Handler<(Plain, $($kind),*)> for F
        where
            F: Fn($($kind),*) -> R + 'static,
            R: IntoToolResult,
        {
            type Input = $input;

            fn start(self: Rc<Self>, $sent: $input, $context: ToolContext) -> LocalBoxFuture<'static, ToolResult> {
                Box::pin(ready(self($($argument),*).into_tool_result()))
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> Handler<(Async, R, $($kind),*)> for F
        where
            F: AsyncFn($($kind),*) -> R + 'static,
            R: IntoToolResult,
        {
            type Input = $input;

            fn start(self: Rc<Self>, $sent: $input, $context: ToolContext) -> LocalBoxFuture<'static, ToolResult> {
                Box::pin(async move { (*self)($($argument),*).await.into_tool_result() })
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> SharedHandler<(Plain, $($kind),*)> for F
        where
            F: Fn($($kind),*) -> R + Send + Sync + 'static,
            R: IntoToolResult,
        {
            type Input = $input;

            fn start(&self, $sent: $input, $context: ToolContext) -> BoxFuture<'static, ToolResult> {
                Box::pin(ready(self($($argument),*).into_tool_result()))
            }
        }

        impl<F, R, $($generic: DeserializeOwned + 'static)?> SharedHandler<(Async, R, $($kind),*)> for F
        where
            F: Fn($($kind),*) -> R + Send + Sync + 'static,
            R: Future<Output: IntoToolResult> + Send + 'static,
        {
            type Input = $input;

            fn start(&self, $sent: $input, $context: ToolContext) -> BoxFuture<'static, ToolResult> {
                let running = self($($argument),*);
                Box::pin(async move { running.await.into_tool_result() })
            }
        }
    };
}

handler_shape!([] NoInput, | |, _, _);
handler_shape!([I] I, |input: I|, input, _);
handler_shape!([I] I, |input: I, context: ToolContext|, input, context);
