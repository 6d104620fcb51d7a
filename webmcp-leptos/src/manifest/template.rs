use serde_json::Value;

/// Text with `{field}` placeholders. Other braces are plain text, and so is all that is filled in.
pub(super) struct Template(Vec<Part>);

enum Part {
    Text(String),
    Field(String),
}

impl Template {
    /// Refuses a placeholder that `is_field` does not know.
    pub(super) fn new(text: &str, is_field: impl Fn(&str) -> bool) -> Result<Self, String> {
        let mut pieces = text.split('{');
        let mut parts = vec![Part::Text(pieces.next().unwrap_or_default().into())];
        for piece in pieces {
            let is_name = |name: &str| {
                !name.is_empty()
                    && name
                        .chars()
                        .all(|c| c.is_alphanumeric() || c == '_' || c == '-')
            };
            match piece.split_once('}').filter(|(name, _)| is_name(name)) {
                Some((name, _)) if !is_field(name) => {
                    return Err(format!(
                        "it has the placeholder {{{name}}}, which is not one of its fields"
                    ));
                }
                Some((name, rest)) => {
                    parts.extend([Part::Field(name.into()), Part::Text(rest.into())])
                }
                None => parts.push(Part::Text(format!("{{{piece}"))),
            }
        }
        Ok(Self(parts))
    }

    /// An absent field is empty.
    pub(super) fn fill(&self, fields: &Value) -> String {
        let text = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Field(name) => match &fields[name] {
                Value::Null => String::new(),
                Value::String(text) => text.clone(),
                other => other.to_string(),
            },
        };
        self.0.iter().map(text).collect()
    }
}
