//! The types by which `.output::<T>()` compiles only for a handler that answers `Json<T>`.
//!
//! A tool's last type parameter is left to inference. `.output` makes it `Json<T>`, which the
//! handler must then match, and any other use of the tool makes it [`Undeclared`].

use super::Json;

/// The output of a tool that advertises none, or whose `.output` has been checked.
#[derive(Clone, Copy, Debug)]
pub struct Undeclared;

/// `Self` is true of a handler that returns `R`.
#[diagnostic::on_unimplemented(
    message = "`.output` names `{Self}`, but the handler answers `{R}`",
    note = "the handler must answer `Json<T>`, or a `Result` of it, with the `T` of `.output::<T>()`"
)]
pub trait DescribesOutput<R> {}

impl<R> DescribesOutput<R> for Undeclared {}
impl<T> DescribesOutput<Json<T>> for Json<T> {}
impl<T, E> DescribesOutput<Result<Json<T>, E>> for Json<T> {}

/// `Self` is `O`.
#[diagnostic::on_unimplemented(
    message = "`.output` can no longer check this tool's handler against `{Self}`",
    note = "call it once, on a tool from `new` or `with_schema` whose type has not been written out"
)]
pub trait SameAs<O> {}

impl<T> SameAs<T> for T {}
