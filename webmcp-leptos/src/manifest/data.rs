//! The manifest's format.

use std::{collections::BTreeMap, fmt};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::text_file;

/// In place of an entry that has no JSON form, this key says why.
const UNREADABLE: &str = "unreadable";

/// A page's tools: `{"tools": [...]}`.
///
/// Entries are kept as they were written and read one by one, so that a bad one fails alone.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    #[serde(default)]
    pub(super) tools: Vec<Value>,
}

/// One tool of a [`Manifest`].
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ManifestTool {
    /// The name that agents call it by.
    pub name: String,
    /// What agents are told that it does.
    pub description: String,
    /// A name for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// A question for the user before each call, with `{field}` placeholders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confirm: Option<String>,
    /// What it does. The variant's fields sit beside the ones above.
    #[serde(flatten)]
    pub primitive: Primitive,
}

/// What a [`ManifestTool`] does. The key `primitive` names the variant.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(tag = "primitive", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Primitive {
    /// Goes to the listed place that the input's `destination` names.
    Navigate {
        /// The only places that it can go.
        destinations: Vec<Destination>,
    },
    /// Ranks objects by the input's `query`. It is read-only, and its results are marked untrusted.
    Search {
        /// The objects, unless `index` is given.
        #[serde(skip_serializing_if = "Option::is_none")]
        items: Option<Vec<Value>>,
        /// The path on this site of a JSON array of objects, fetched at the first call.
        #[serde(skip_serializing_if = "Option::is_none")]
        index: Option<String>,
        /// The fields to search. The first counts most.
        fields: Vec<String>,
        /// The fields to answer with. All, if empty.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        show: Vec<String>,
        /// The most results. Ten if absent.
        #[serde(skip_serializing_if = "Option::is_none")]
        limit: Option<usize>,
    },
    /// Opens an email draft, and sends nothing.
    Mailto {
        /// The one recipient.
        to: String,
        /// The subject, with `{field}` placeholders.
        subject: String,
        /// The text, with `{field}` placeholders.
        body: String,
        /// The input: each required text field and its description.
        #[serde(default)]
        fields: BTreeMap<String, String>,
    },
    /// Answers with fixed data. It is read-only.
    Static {
        /// The answer.
        data: Value,
    },
    /// Runs one of the app's [`Handlers`](super::Handlers).
    Custom {
        /// The name that the app gave the handler.
        handler: String,
        /// The input's JSON Schema. Without one the tool takes nothing.
        #[serde(skip_serializing_if = "Option::is_none")]
        input_schema: Option<Value>,
        /// Whether the handler changes nothing.
        #[serde(default)]
        read_only: bool,
    },
}

/// A place that [`Primitive::Navigate`] can go.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Destination {
    /// What the agent sends.
    pub key: String,
    /// What is there.
    pub label: String,
    /// A relative, `http` or `https` URL.
    pub url: String,
}

/// A manifest, or one of its entries, that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ManifestError(String);

impl fmt::Display for ManifestError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ManifestError {}

impl ManifestTool {
    /// A tool with no title and no question.
    pub fn new(
        name: impl Into<String>,
        description: impl Into<String>,
        primitive: Primitive,
    ) -> Self {
        Self {
            name: name.into(),
            description: description.into(),
            title: None,
            confirm: None,
            primitive,
        }
    }

    /// The entry at `index`, or its name and what is wrong with it.
    pub(super) fn read(index: usize, entry: &Value) -> Result<Self, (String, String)> {
        let name = || {
            entry["name"]
                .as_str()
                .map_or_else(|| format!("entry_{}", index + 1), Into::into)
        };
        let read = match entry[UNREADABLE].as_str() {
            Some(cause) => Err(cause.to_owned()),
            None => Self::deserialize(entry).map_err(|cause| cause.to_string()),
        };
        read.map_err(|cause| (name(), format!("its manifest entry is wrong: {cause}")))
    }
}

impl Manifest {
    /// Reads a TOML file with one `[[tools]]` table per tool. Dates and times become text.
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, ManifestError> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(default)]
            tools: Vec<toml::Value>,
        }

        let refuse = |cause: &dyn fmt::Display| {
            ManifestError(format!("the manifest cannot be read: {cause}"))
        };
        let text = text_file::decode(contents.as_ref()).map_err(|cause| refuse(&cause))?;
        let File { tools } = toml::from_str(&text).map_err(|cause| refuse(&cause))?;
        let convert = |entry: toml::Value| {
            let name = entry
                .get("name")
                .and_then(toml::Value::as_str)
                .map(str::to_owned);
            from_toml(entry).unwrap_or_else(|cause| json!({ "name": name, UNREADABLE: cause }))
        };
        Ok(Self {
            tools: tools.into_iter().map(convert).collect(),
        })
    }

    /// Each entry, or why it cannot be read. The page checks more, such as URLs and placeholders.
    pub fn tools(&self) -> impl Iterator<Item = Result<ManifestTool, ManifestError>> {
        let refuse = |(name, cause)| ManifestError(format!("the tool \"{name}\" failed: {cause}"));
        self.tools
            .iter()
            .enumerate()
            .map(move |(index, entry)| ManifestTool::read(index, entry).map_err(refuse))
    }

    /// JSON that is safe inside a `<script>`: without a `<`, no text can end it or open a comment.
    pub(super) fn to_script_text(&self) -> String {
        serde_json::to_string(self)
            .unwrap_or_default()
            .replace('<', "\\u003c")
    }
}

impl FromIterator<ManifestTool> for Manifest {
    fn from_iter<I: IntoIterator<Item = ManifestTool>>(tools: I) -> Self {
        Self {
            tools: tools
                .into_iter()
                .map(|tool| serde_json::to_value(tool).unwrap_or_default())
                .collect(),
        }
    }
}

fn from_toml(value: toml::Value) -> Result<Value, String> {
    Ok(match value {
        toml::Value::String(text) => text.into(),
        toml::Value::Integer(n) => n.into(),
        toml::Value::Float(n) => serde_json::Number::from_f64(n)
            .ok_or(format!("JSON cannot hold the number {n}"))?
            .into(),
        toml::Value::Boolean(yes) => yes.into(),
        toml::Value::Datetime(moment) => moment.to_string().into(),
        toml::Value::Array(items) => items.into_iter().map(from_toml).collect::<Result<_, _>>()?,
        toml::Value::Table(fields) => fields
            .into_iter()
            .map(|(name, field)| Ok((name, from_toml(field)?)))
            .collect::<Result<_, String>>()?,
    })
}
