//! [`SharedTool`](crate::SharedTool)s on a server. With axum, `ToolRouter` serves them over HTTP and
//! MCP, and `Skills` serves Agent Skills. Any other server calls a [`CheckedTool`].
//!
//! ```
//! use webmcp_leptos::{prelude::*, server::{Skill, Skills, ToolRouter}};
//!
//! let hours = SharedTool::new("get_hours", "When the shop is open", || "9 to 5").read_only();
//! let tools = ToolRouter::new("/api/tools", [hours])?;
//! let skill = Skill::generate("visit-the-shop", "Plan a visit to the shop.", "Check the hours first.", &tools)?;
//! let app: axum::Router = tools.into_router().merge(Skills::new([skill])?.into_router());
//! # Ok::<(), webmcp_leptos::server::SetupError>(())
//! ```

mod checked;
#[cfg(feature = "axum")]
mod discovery;
#[cfg(feature = "mcp")]
mod mcp;
#[cfg(feature = "axum")]
mod origins;
mod outlasting;
#[cfg(feature = "axum")]
mod reply;
#[cfg(feature = "axum")]
mod request;
#[cfg(feature = "axum")]
mod rest;
mod scope;
mod served;
#[cfg(feature = "axum")]
mod skill;
#[cfg(feature = "axum")]
mod tools;
#[cfg(feature = "axum")]
mod visit;

use std::fmt;

pub use self::checked::CheckedTool;
#[cfg(all(feature = "analytics", feature = "axum"))]
pub(crate) use self::scope::isolated;
#[cfg(feature = "axum")]
pub use self::{discovery::Skills, skill::Skill, tools::ToolRouter};

/// A definition that cannot be served. It is found at start-up, and names its cause.
pub struct SetupError(pub(crate) String);

impl SetupError {
    fn of_tool(name: &str, reason: &str) -> Self {
        Self(format!("the tool \"{name}\" cannot be served: {reason}"))
    }
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The plain message, because this is what `main` and `unwrap` print.
impl fmt::Debug for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for SetupError {}
