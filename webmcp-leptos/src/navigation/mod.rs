//! Going to another page, and answering once it and its tools are there.

mod arrival;
#[cfg(feature = "router")]
mod page;
#[cfg(feature = "router")]
mod tool;

pub use self::arrival::Arrival;
pub(crate) use self::arrival::Departure;
#[cfg(feature = "router")]
pub use self::page::{IntoPages, Page};
#[cfg(feature = "router")]
pub(crate) use self::tool::{go, schema};
