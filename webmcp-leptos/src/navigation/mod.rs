//! Going to another page, and answering once it and its tools are there.

mod arrival;
#[cfg(feature = "router")]
mod page;
#[cfg(feature = "router")]
mod routing;
#[cfg(feature = "router")]
mod tool;

pub(crate) use self::arrival::Departure;
#[cfg(feature = "router")]
pub use self::{
    arrival::Arrival,
    page::{IntoPages, Page},
    routing::{hold_navigation, track_routing},
    tool::use_navigate_tool,
};
