/// Where a tool stands with the browser's WebMCP host.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ToolStatus {
    /// Not yet accepted. On a server it stays so.
    #[default]
    Pending,
    /// The host lists it.
    Registered,
    /// Turned off by `enabled`, by a required field without choices, or by `unregister`.
    Disabled,
    /// A newer tool has the name. This one returns when that one leaves.
    Shadowed,
    /// The browser has no host. The page can still call the tool.
    Unsupported,
    /// It cannot be defined or the host refused it, for this reason.
    Failed(String),
}

impl ToolStatus {
    /// The status in one lower-case word.
    pub fn as_str(&self) -> &'static str {
        match self {
            Self::Pending => "pending",
            Self::Registered => "registered",
            Self::Disabled => "disabled",
            Self::Shadowed => "shadowed",
            Self::Unsupported => "unsupported",
            Self::Failed(_) => "failed",
        }
    }
}
