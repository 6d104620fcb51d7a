//! The public API, outside a browser. One binary, as each more would add a slow link.
#![cfg(all(feature = "schemars", not(target_arch = "wasm32")))]

#[cfg(feature = "server")]
mod checked_tool;
mod compiler_messages;
#[cfg(feature = "testing")]
mod definitions;
#[cfg(feature = "axum")]
mod http;
#[cfg(feature = "axum")]
mod http_errors;
#[cfg(feature = "axum")]
mod http_middleware;
#[cfg(all(feature = "manifest", feature = "testing"))]
mod manifest;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(all(feature = "meta", feature = "testing"))]
mod meta;
#[cfg(feature = "mcp")]
mod origins;
#[cfg(feature = "testing")]
mod paging;
#[cfg(all(feature = "leptos_axum", feature = "mcp"))]
mod response_options;
#[cfg(feature = "axum")]
mod skills;
#[cfg(feature = "testing")]
mod testing;
#[cfg(feature = "sqlite")]
mod usage;
