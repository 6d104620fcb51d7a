use std::{borrow::Cow, io, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{
    Value,
    ser::{CompactFormatter, Formatter},
};

use super::ToolError;
use crate::json::{self, MAX_SAFE};

/// How a call ended.
pub type ToolResult = Result<ToolOutput, ToolError>;

/// A successful answer: text, or compact JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ToolOutput {
    body: Arc<String>,
    is_json: bool,
}

impl ToolOutput {
    pub(crate) fn json(text: String) -> Self {
        Self {
            body: Arc::new(text),
            is_json: true,
        }
    }

    fn text(text: String) -> Self {
        Self {
            body: Arc::new(text),
            is_json: false,
        }
    }

    /// The text, or the JSON as text.
    pub fn as_str(&self) -> &str {
        &self.body
    }

    /// The JSON as a value, or the text as a string value.
    pub fn to_value(&self) -> Value {
        let parsed = self.is_json.then(|| json::parse(&self.body).ok());
        parsed.flatten().unwrap_or_else(|| self.as_str().into())
    }

    /// Exactly what an agent receives.
    ///
    /// Clients parse whatever looks like JSON, which would turn the version `1.10` into the number
    /// 1.1, and Chromium replaces an empty answer. Such text is sent as a JSON string.
    pub fn to_wire(&self) -> Cow<'_, str> {
        if !self.is_json && self.is_json_on_the_wire() {
            return json::text(&self.as_str().into()).into();
        }
        self.as_str().into()
    }

    /// A `Result` that was serialized whole, as by `Json(Err(..))`, is still a failure.
    fn unless_serialized_error(self) -> ToolResult {
        let mut inner = self.as_str();
        while let Some(held) = held_by(OK, inner) {
            inner = held;
        }
        let Some(error) = held_by(ERR, inner) else {
            return Ok(self);
        };
        let error = Self::json(error.into());
        Err(ToolError::failed(error.unquoted().as_str()))
    }

    /// What a `Result` that was serialized whole holds.
    pub(crate) fn inside_ok(self) -> Self {
        match held_by(OK, self.as_str()) {
            Some(held) => Self::json(held.into()),
            None => self,
        }
    }

    /// A JSON string as the text that it holds.
    pub(crate) fn unquoted(self) -> Self {
        let text = self.is_json.then(|| json::unquote(&self.body));
        text.flatten().map_or(self, Self::text)
    }

    /// This answer as `result`, beside something that the library has to add.
    pub(crate) fn beside(&self, key: &str, text: &str) -> Self {
        // The result is spliced in, because reading it back could round its numbers.
        let result = match self.is_json {
            true => Cow::from(self.as_str()),
            false => json::text(&self.as_str().into()).into(),
        };
        let text = json::text(&text.into());
        Self::json(format!(r#"{{"result":{result},"{key}":{text}}}"#))
    }

    pub(crate) fn is_json_on_the_wire(&self) -> bool {
        self.is_json || self.body.is_empty() || json::is_json(&self.body)
    }
}

/// How the JSON of each variant of a `Result` starts.
const OK: &str = r#"{"Ok":"#;
const ERR: &str = r#"{"Err":"#;

fn held_by<'a>(variant: &str, json: &'a str) -> Option<&'a str> {
    json.strip_prefix(variant)?.strip_suffix('}')
}

/// Answers with any `Serialize` value, as compact JSON.
///
/// Integers beyond 2^53 are sent as strings, because JavaScript would round them. If the value is
/// a `Result`, an `Err` is answered as a failure.
///
/// ```
/// use webmcp_leptos::{IntoToolResult, Json};
///
/// let output = Json([1, u64::MAX]).into_tool_result().unwrap();
/// assert_eq!(output.as_str(), r#"[1,"18446744073709551615"]"#);
/// ```
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Json<T>(pub T);

/// What a handler may return.
///
/// There is no implementation for all of `Serialize`, as that would send an `Err` as a success.
#[diagnostic::on_unimplemented(
    message = "a tool cannot answer with `{Self}`",
    label = "wrap this in `Json(..)`",
    note = "a tool returns `()`, a string, `Json<T>`, `serde_json::Value`, or a `Result` of one"
)]
pub trait IntoToolResult {
    /// Makes the answer.
    fn into_tool_result(self) -> ToolResult;
}

impl IntoToolResult for ToolOutput {
    fn into_tool_result(self) -> ToolResult {
        Ok(self)
    }
}

impl IntoToolResult for () {
    fn into_tool_result(self) -> ToolResult {
        "ok".into_tool_result()
    }
}

impl IntoToolResult for String {
    fn into_tool_result(self) -> ToolResult {
        Ok(ToolOutput::text(self))
    }
}

impl IntoToolResult for &str {
    fn into_tool_result(self) -> ToolResult {
        self.to_owned().into_tool_result()
    }
}

impl IntoToolResult for Cow<'_, str> {
    fn into_tool_result(self) -> ToolResult {
        self.into_owned().into_tool_result()
    }
}

impl IntoToolResult for Value {
    fn into_tool_result(self) -> ToolResult {
        Json(self).into_tool_result()
    }
}

impl<T: Serialize> IntoToolResult for Json<T> {
    fn into_tool_result(self) -> ToolResult {
        let mut serializer =
            serde_json::Serializer::with_formatter(Buffer(Vec::new()), ExactIntegers::default());
        let written = self.0.serialize(&mut serializer);
        let output = json_output(written, serializer.into_inner().0)?;
        if is_result::<T>() {
            output.unless_serialized_error()
        } else {
            Ok(output)
        }
    }
}

/// The JSON alone does not tell a `Result` from a map of the app's. Inlined, this is a constant.
#[inline(always)]
pub(crate) fn is_result<T>() -> bool {
    let name = std::any::type_name::<T>().as_bytes();
    name.starts_with(b"core::result::Result<") || name.starts_with(b"&core::result::Result<")
}

fn json_output(written: serde_json::Result<()>, bytes: Vec<u8>) -> ToolResult {
    written.map_err(|cause| {
        format!("The tool ran, but its result cannot be sent as JSON: {cause}.")
    })?;
    Ok(ToolOutput::json(String::from_utf8(bytes)?))
}

impl<T: IntoToolResult, E: Into<ToolError> + 'static> IntoToolResult for Result<T, E> {
    fn into_tool_result(self) -> ToolResult {
        match self {
            Ok(output) => output.into_tool_result(),
            Err(error) => Err(ToolError::translated(&error).unwrap_or_else(|| error.into())),
        }
    }
}

/// Most of what serde_json writes is single bytes, and in wasm even the smallest copy is a slow call.
struct Buffer(Vec<u8>);

impl io::Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        match bytes {
            [byte] => self.0.push(*byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Compact JSON that quotes the integers JavaScript cannot hold.
#[derive(Default)]
struct ExactIntegers {
    /// An integer that is a map key is already in quotes.
    in_key: bool,
}

macro_rules! quote_if_unsafe {
    ($($write:ident: $integer:ty),*) => {$(
        fn $write<W: io::Write + ?Sized>(&mut self, writer: &mut W, value: $integer) -> io::Result<()> {
            if self.in_key || value.abs_diff(0) <= MAX_SAFE.into() {
                return CompactFormatter.$write(writer, value);
            }
            writer.write_all(b"\"")?;
            CompactFormatter.$write(writer, value)?;
            writer.write_all(b"\"")
        }
    )*};
}

impl Formatter for ExactIntegers {
    quote_if_unsafe!(write_i64: i64, write_u64: u64, write_i128: i128, write_u128: u128);

    fn begin_object_key<W: io::Write + ?Sized>(
        &mut self,
        writer: &mut W,
        first: bool,
    ) -> io::Result<()> {
        self.in_key = true;
        CompactFormatter.begin_object_key(writer, first)
    }

    fn end_object_key<W: io::Write + ?Sized>(&mut self, _: &mut W) -> io::Result<()> {
        self.in_key = false;
        Ok(())
    }
}
