//! The browser's WebMCP host. Nothing else touches `modelContext`.
//!
//! A host may be frozen, may have nothing but `registerTool`, and may throw or return no promise.

mod budget;
mod call;
mod connection;
mod context;
pub(crate) mod gateway;
mod limits;

pub(crate) use self::{
    budget::{Budget, Plan},
    call::HostCall,
    connection::Host,
    context::ModelContext,
};
pub use self::{
    context::HostKind,
    limits::{HostLimits, LimitedHosts, set_host_limits},
};
