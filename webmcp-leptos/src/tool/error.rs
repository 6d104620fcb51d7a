use std::{
    any::Any,
    fmt::Display,
    sync::{PoisonError, RwLock},
};

use leptos::prelude::ServerFnError;
use serde_json::Value;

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
/// Anything that is `Display` converts to a `failed` error, so `?` works in a handler. Rust allows
/// that only while this type is neither `Display` nor an `Error`: use [`message`](Self::message).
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
    app_code: Option<String>,
    fields: Vec<(String, String)>,
    author: Author,
}

/// Where an error's words come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Author {
    /// They were written for the caller, and may quote anything that the app knows.
    Anyone,
    /// They are another error's text, which nobody wrote for a caller's eyes.
    Conversion,
    /// They are fixed, and quote nothing.
    Library,
}

/// Gives `None` for an error of another type.
type Translation = &'static (dyn Fn(&dyn Any) -> Option<ToolError> + Send + Sync);

static TRANSLATIONS: RwLock<Vec<(std::any::TypeId, Translation)>> = RwLock::new(Vec::new());

impl ToolError {
    /// An error with any code.
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            app_code: None,
            fields: Vec::new(),
            author: Author::Anyone,
        }
    }

    /// The input is wrong. Say what would be right, so that the agent succeeds at the next try.
    pub fn invalid_input(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::InvalidInput, message)
    }

    /// The tool could not, or would not, do its job.
    pub fn failed(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::Failed, message)
    }

    /// A request got no answer, so the server may or may not have acted on it.
    ///
    /// `ServerFnError::Request` becomes this by itself. For an error type of your own, give it in
    /// [`translate`](Self::translate).
    pub fn request_lost() -> Self {
        Self::outcome_unknown(ErrorCode::Failed, "The request got no answer")
    }

    /// Adds a code of the app's own, such as `out_of_stock`.
    pub fn with_app_code(mut self, code: impl Into<String>) -> Self {
        self.app_code = Some(code.into());
        self
    }

    /// Adds what is wrong with one field of the input.
    pub fn with_field(mut self, name: impl Into<String>, problem: impl Into<String>) -> Self {
        self.fields.push((name.into(), problem.into()));
        self
    }

    /// Says how the app's error type `E` reaches agents, for the whole page or server process.
    ///
    /// It applies wherever a handler, an action or a server function gives a `Result<_, E>`. It
    /// cannot apply to `?` in a function that returns `ToolError`, so let handlers return `E`.
    /// Only the first translation of a type counts, so a component may call this.
    ///
    /// ```
    /// use webmcp_leptos::{IntoToolResult, ToolError};
    ///
    /// #[derive(Debug, thiserror::Error)]
    /// enum ShopError {
    ///     #[error("Only {0} are left.")]
    ///     OutOfStock(u32),
    ///     #[error("the database failed: {0}")]
    ///     Database(#[from] std::io::Error),
    /// }
    ///
    /// ToolError::translate(|error: &ShopError| match error {
    ///     ShopError::OutOfStock(left) => ToolError::failed(error.to_string())
    ///         .with_app_code("out_of_stock")
    ///         .with_field("quantity", format!("must be at most {left}")),
    ///     // What `?` would make of it, which a server keeps private.
    ///     ShopError::Database(_) => error.into(),
    /// });
    ///
    /// let answer = Err::<(), _>(ShopError::OutOfStock(2)).into_tool_result();
    /// assert_eq!(answer.unwrap_err().app_code(), Some("out_of_stock"));
    /// ```
    pub fn translate<E: 'static>(translation: impl Fn(&E) -> Self + Send + Sync + 'static) {
        let id = std::any::TypeId::of::<E>();
        let mut known = TRANSLATIONS.write().unwrap_or_else(PoisonError::into_inner);
        if known.iter().all(|(other, _)| *other != id) {
            let erased = move |error: &dyn Any| error.downcast_ref().map(&translation);
            known.push((id, Box::leak(Box::new(erased))));
        }
    }

    /// What `error` becomes, if there is more to say of it than its text.
    pub(crate) fn translated(error: &dyn Any) -> Option<Self> {
        Self::translated_by_app(error).or_else(|| match error.downcast_ref::<ServerFnError>()? {
            ServerFnError::Request(_) => Some(Self::request_lost()),
            _ => None,
        })
    }

    /// What the app has said that `error` becomes, if it has.
    fn translated_by_app(error: &dyn Any) -> Option<Self> {
        let known = TRANSLATIONS.read().unwrap_or_else(PoisonError::into_inner);
        let (_, translation) = *known.iter().find(|(id, _)| *id == error.type_id())?;
        // The app's code must not run under the lock.
        drop(known);
        translation(error)
    }

    /// The kind of failure.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// The text for the agent.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The code of the app's own, if there is one.
    pub fn app_code(&self) -> Option<&str> {
        self.app_code.as_deref()
    }

    /// Each field that is at fault, with its problem.
    pub fn fields(&self) -> &[(String, String)] {
        &self.fields
    }

    /// Exactly what an agent receives.
    pub fn to_wire(&self) -> String {
        let content = json::object([("type", "text".into()), ("text", self.full_text().into())]);
        let mut wire = json::object([
            ("isError", true.into()),
            ("code", self.code.as_str().into()),
            ("content", Value::Array(vec![content])),
        ]);
        if let Some(code) = self.app_code() {
            wire["app_code"] = code.into();
        }
        for (name, problem) in &self.fields {
            wire["fields"][name] = problem.as_str().into();
        }
        json::text(&wire)
    }

    /// The message and the fields' problems, as some clients show a model nothing but the text.
    pub(crate) fn full_text(&self) -> String {
        let mut text = self.message.clone();
        for (name, problem) in &self.fields {
            text += &format!("\n- {name}: {problem}");
        }
        text
    }

    /// The same error with one more sentence.
    pub(crate) fn and(mut self, sentence: &str) -> Self {
        self.message = format!("{} {sentence}", self.message);
        self
    }

    /// An error in the library's own words, which quote nothing of the page's.
    pub(crate) fn own(code: ErrorCode, message: String) -> Self {
        let author = Author::Library;
        Self {
            author,
            ..Self::new(code, message)
        }
    }

    /// Whether a server should keep the message to its log.
    #[cfg(feature = "server")]
    pub(crate) fn is_converted(&self) -> bool {
        self.author == Author::Conversion
    }

    /// The same error with the app's words in it passed through `reword`.
    pub(crate) fn reworded(mut self, reword: &dyn Fn(&str) -> String) -> Self {
        if self.author == Author::Library {
            return self;
        }
        let problems = self.fields.iter_mut().map(|(_, problem)| problem);
        for text in problems.chain([&mut self.message]) {
            *text = reword(text);
        }
        self
    }

    pub(crate) fn did_not_run(self) -> Self {
        self.and("The tool did not run.")
    }

    /// A failure after which the work may or may not have been done. `cause` starts a sentence.
    pub(crate) fn outcome_unknown(code: ErrorCode, cause: &str) -> Self {
        let message = format!("{cause}, so its outcome is unknown. Check before you try again.");
        Self::own(code, message)
    }

    pub(crate) fn unavailable() -> Self {
        Self::new(
            ErrorCode::Unmounted,
            "This tool is not available now, and did not run. List the tools again.",
        )
    }

    pub(crate) fn unusable(reason: &str) -> Self {
        Self::failed(format!("This tool cannot be used: {reason}."))
    }
}

impl<E: Display> From<E> for ToolError {
    fn from(error: E) -> Self {
        Self {
            author: Author::Conversion,
            ..Self::failed(error.to_string())
        }
    }
}
