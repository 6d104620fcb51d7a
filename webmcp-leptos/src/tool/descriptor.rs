use std::sync::Arc;

use crate::{json, schema::Schema};

/// Hints that tell an agent how careful to be with a tool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Annotations {
    /// The tool changes nothing.
    pub read_only: bool,
    /// The result may hold text from third parties.
    pub untrusted_content: bool,
    /// The tool does something that matters or is hard to undo.
    pub consequential: bool,
}

/// All that a host is told about a tool.
#[derive(PartialEq)]
pub(crate) struct Descriptor {
    pub(crate) name: String,
    pub(crate) title: Option<String>,
    pub(crate) description: String,
    /// `None` if the tool's schema could not be made.
    pub(crate) schema: Option<Arc<Schema>>,
    pub(crate) annotations: Annotations,
    pub(crate) exposed_to: Vec<String>,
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

    /// The JSON of WebMCP's tool dictionary. Absent members are left out, as hosts misread `null`.
    pub(crate) fn to_json(&self) -> String {
        let text = |text: &str| json::text(&text.into());
        let mut json = format!(
            r#"{{"name":{},"description":{}"#,
            text(&self.name),
            text(&self.description)
        );
        if let Some(title) = &self.title {
            json += &format!(r#","title":{}"#, text(title));
        }
        if let Some(schema) = &self.schema {
            json += &format!(r#","inputSchema":{}"#, json::text(schema.advertised()));
        }
        if self.annotations != Annotations::default() {
            let Annotations {
                read_only,
                untrusted_content,
                consequential,
            } = self.annotations;
            json += &format!(
                r#","annotations":{{"readOnlyHint":{read_only},"untrustedContentHint":{untrusted_content},"consequentialHint":{consequential}}}"#
            );
        }
        json + "}"
    }
}
