//! What can go wrong, and how an agent hears of it.

use leptos::{
    prelude::{FromServerFnError, ServerFnErrorErr},
    server_fn::codec::JsonEncoding,
};
use webmcp_leptos::prelude::*;

#[derive(Clone, Debug, Deserialize, Serialize, thiserror::Error)]
pub enum BookError {
    #[error("The {field} must have 1 to {max} characters.")]
    Length { field: String, max: usize },
    #[error("There is no entry {0}.")]
    NoSuchEntry(u32),
    #[error("The request failed: {0}")]
    Request(ServerFnErrorErr),
}

impl BookError {
    /// For `ToolError::translate`, in the page and on the server.
    pub fn for_agents(&self) -> ToolError {
        let error = ToolError::failed(self.to_string());
        match self {
            Self::Length { field, .. } => error
                .with_app_code("length")
                .with_field(field.clone(), "is blank or too long"),
            Self::NoSuchEntry(_) => error.with_app_code("no_such_entry"),
            Self::Request(ServerFnErrorErr::Request(_)) => ToolError::request_lost(),
            // The server keeps an error private if it was only converted.
            Self::Request(_) => self.into(),
        }
    }
}

impl FromServerFnError for BookError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        Self::Request(error)
    }
}
