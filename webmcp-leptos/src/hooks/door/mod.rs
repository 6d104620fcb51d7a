//! The one way from the front to the engine, which is all that interprets a declaration.
//!
//! A split build keeps whatever the front refers to in the first load. So the front calls the
//! engine only through [`Engine`], which with the `lazy` feature is a value that a chunk returns.

mod interface;
#[cfg(not(all(feature = "lazy", target_arch = "wasm32")))]
mod linked;
#[cfg(all(feature = "lazy", target_arch = "wasm32"))]
mod split;

pub(crate) use self::interface::Engine;
#[cfg(not(all(feature = "lazy", target_arch = "wasm32")))]
pub(crate) use self::linked::{engine, open};
#[cfg(all(feature = "lazy", target_arch = "wasm32"))]
pub(crate) use self::split::{engine, open};
