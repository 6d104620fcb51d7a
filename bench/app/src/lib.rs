//! The benchmark's Leptos apps.

#[cfg(feature = "workloads")]
mod features;
pub mod size;
#[cfg(feature = "workloads")]
mod workloads;
