//! The one way from the front to the engine, which is all that interprets a declaration.
//!
//! A split build keeps whatever the front refers to in the first load. So the front calls the
//! engine only through [`Engine`] and [`FormEngine`], which with the `lazy` feature are values that
//! chunks return.

mod interface;
#[cfg(not(all(feature = "lazy", target_arch = "wasm32")))]
mod linked;
pub(crate) mod parts;
#[cfg(all(feature = "lazy", target_arch = "wasm32"))]
mod split;

pub(crate) use self::interface::{Engine, FormEngine};
#[cfg(not(all(feature = "lazy", target_arch = "wasm32")))]
pub(crate) use self::linked::{engine, form_engine, open};
#[cfg(all(feature = "lazy", target_arch = "wasm32"))]
pub(crate) use self::split::{engine, form_engine, open};

/// The engine, for a call that has come through it.
#[cfg(any(feature = "router", feature = "manifest"))]
pub(crate) fn for_call() -> Result<&'static (impl Engine + ?Sized), crate::ToolError> {
    engine().map_err(|_| crate::ToolError::unavailable())
}
