use std::{ops::Not, sync::Arc};

use serde::Serialize;
use serde_json::Value;

use crate::schema::Schema;

/// Hints that tell an agent how careful to be with a tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Annotations {
    /// The tool changes nothing.
    #[serde(rename = "readOnlyHint")]
    pub read_only: bool,
    /// The result may hold text from third parties.
    #[serde(rename = "untrustedContentHint")]
    pub untrusted_content: bool,
    /// The tool does something that matters or is hard to undo.
    #[serde(rename = "consequentialHint")]
    pub consequential: bool,
    /// The tool is for developers, and a client may hide it.
    #[serde(skip_serializing_if = "Not::not")]
    pub debugging: bool,
}

/// All that a host is told about a tool.
#[derive(Default, PartialEq)]
pub(crate) struct Descriptor {
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    pub(crate) description: String,
    /// `None` if the tool's schema could not be made.
    pub(crate) schema: Option<Arc<Schema>>,
    pub(crate) output_schema: Option<Arc<Value>>,
    pub(crate) annotations: Annotations,
    pub(crate) exposed_to: Vec<String>,
}

/// WebMCP's tool dictionary. Absent members are left out, as hosts misread `null`.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Dictionary<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    description: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    input_schema: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output_schema: Option<&'a Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    annotations: Option<Annotations>,
}

impl Descriptor {
    /// Applies the host's rules, so that a tool fails alike with any host or none.
    pub(crate) fn check(&self) -> Result<(), String> {
        let allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte);
        if !(1..=128).contains(&self.name.len()) || !self.name.bytes().all(allowed) {
            return Err("its name must be 1 to 128 of A-Z, a-z, 0-9, _, - and .".into());
        }
        if self.description.trim_ascii().is_empty() {
            return Err("its description is empty".into());
        }
        Ok(())
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default()
    }
}

impl Serialize for Descriptor {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let dictionary = Dictionary {
            name: &self.name,
            title: self.title.as_deref(),
            description: &self.description,
            input_schema: self.schema.as_deref().map(Schema::advertised),
            output_schema: self.output_schema.as_deref(),
            annotations: Some(self.annotations).filter(|hints| *hints != Annotations::default()),
        };
        dictionary.serialize(serializer)
    }
}
