use std::fmt::Display;

use crate::json;

/// The kind of a failed call. Agents see it as the `code` of the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "axum", derive(strum::VariantArray))]
#[non_exhaustive]
pub enum ErrorCode {
    /// The input is wrong. The agent can correct it and call again.
    InvalidInput,
    /// The user did not approve.
    Declined,
    /// The caller gave up.
    Cancelled,
    /// The tool left the page or was turned off.
    Unmounted,
    /// Something else must finish first.
    Busy,
    /// The tool ran and failed.
    Failed,
}

impl ErrorCode {
    /// The code as agents see it, such as `invalid_input`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::InvalidInput => "invalid_input",
            Self::Declined => "declined",
            Self::Cancelled => "cancelled",
            Self::Unmounted => "unmounted",
            Self::Busy => "busy",
            Self::Failed => "failed",
        }
    }
}

/// Why a call failed: a code and a message for the agent.
///
/// Anything that is `Display` converts to a `failed` error, so `?` works in a handler. That is also
/// why this type is not `Display` itself: use [`message`](Self::message).
///
/// ```
/// use webmcp_leptos::{ErrorCode, ToolError};
///
/// let error = ToolError::from("x".parse::<u8>().unwrap_err());
/// assert_eq!(error.code(), ErrorCode::Failed);
/// assert_eq!(error.message(), "invalid digit found in string");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolError {
    code: ErrorCode,
    message: String,
    /// Nobody wrote this message for a caller's eyes, so a server keeps it to its log.
    pub(crate) converted: bool,
}

impl ToolError {
    /// An error with any code.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            converted: false,
        }
    }

    /// The input is wrong. Say what would be right, so that the agent succeeds at the next try.
    pub fn invalid_input(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }

    /// The tool could not do its job.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Failed, message)
    }

    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The text for the agent.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Exactly what an agent receives.
    pub fn to_wire(&self) -> String {
        let (code, text) = (self.code.as_str(), json::text(&self.message().into()));
        format!(r#"{{"isError":true,"code":"{code}","content":[{{"type":"text","text":{text}}}]}}"#)
    }

    pub(crate) fn unavailable() -> Self {
        Self::new(
            ErrorCode::Unmounted,
            "This tool is not available now, and did not run. List the tools again.",
        )
    }
}

impl<E: Display> From<E> for ToolError {
    fn from(error: E) -> Self {
        Self {
            converted: true,
            ..Self::failed(error.to_string())
        }
    }
}
