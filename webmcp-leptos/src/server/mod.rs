//! For an axum server: [`SharedTool`](crate::SharedTool)s over HTTP, and Agent Skills.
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

mod call;
mod discovery;
mod request;
mod scope;
mod served;
mod skill;
mod tools;

use std::fmt;

#[cfg(feature = "analytics")]
pub(crate) use self::scope::isolated;
pub use self::{discovery::Skills, skill::Skill, tools::ToolRouter};

/// A definition that cannot be served. It is found at start-up, and names its cause.
pub struct SetupError(pub(crate) String);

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
