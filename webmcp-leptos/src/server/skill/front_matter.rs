//! The YAML at the top of a `SKILL.md`.

use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::Value;
use serde_saphyr::UserMessageFormatter;

const QUOTING: &str = "Text that holds \": \", or starts with [ or {, must be in quotes.";

/// What the index says of a skill.
pub(super) struct FrontMatter {
    pub(super) name: String,
    pub(super) description: String,
}

/// Other keys, `metadata` among them, are left to the clients that know them.
#[derive(Deserialize)]
struct Fields<T> {
    name: Option<T>,
    description: Option<T>,
    compatibility: Option<T>,
}

impl FrontMatter {
    pub(super) fn read(skill: &str) -> Result<Self, String> {
        let fields = read_fields(&yaml_of(skill)?)?;
        let name = fields.name.ok_or("`name` is missing")?;
        if !is_name(&name) {
            return Err(format!(
                "`name` must be up to 64 of a-z, 0-9 and single inner hyphens, not \"{name}\""
            ));
        }
        let description = fields.description.ok_or("`description` is missing")?;
        let description = description.trim().to_owned();
        let length = description.chars().count();
        if !(1..=1024).contains(&length) {
            return Err(format!(
                "`description` must have 1 to 1024 characters, not {length}"
            ));
        }
        let length = fields.compatibility.unwrap_or_default().chars().count();
        if length > 500 {
            return Err(format!(
                "`compatibility` must have at most 500 characters, not {length}"
            ));
        }
        Ok(Self { name, description })
    }
}

fn yaml_of(skill: &str) -> Result<String, &'static str> {
    let is_fence = |line: &str| line.trim_end() == "---";
    let mut lines = skill.lines();
    if !lines.next().is_some_and(is_fence) || !lines.clone().any(is_fence) {
        return Err("it must start with front matter between two lines of ---");
    }
    // An empty line stands in for the fence, so that errors have the file's line numbers.
    let inside = lines.take_while(|line| !is_fence(line));
    Ok(inside.flat_map(|line| ["\n", line]).collect())
}

fn read_fields(yaml: &str) -> Result<Fields<String>, String> {
    parse::<IgnoredAny>(yaml)?;
    // The YAML is sound, so the parser could only complain in terms of Rust's types.
    parse(yaml).map_err(|_| match field_that_is_not_text(yaml) {
        Some(field) => format!("`{field}` must be text, not a list or a map. {QUOTING}"),
        None => "its front matter must be lines of `key: value`".into(),
    })
}

fn field_that_is_not_text(yaml: &str) -> Option<&'static str> {
    let fields: Fields<Value> = parse(yaml).ok()?;
    [
        ("name", fields.name),
        ("description", fields.description),
        ("compatibility", fields.compatibility),
    ]
    .into_iter()
    .find(|(_, value)| matches!(value, Some(Value::Array(_) | Value::Object(_))))
    .map(|(field, _)| field)
}

fn parse<T: DeserializeOwned>(yaml: &str) -> Result<T, String> {
    serde_saphyr::from_str(yaml).map_err(|cause| {
        let cause = cause.render_with_formatter(&UserMessageFormatter);
        format!("its front matter is not valid YAML: {cause}\n{QUOTING}")
    })
}

fn is_name(name: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    let is_word = |word: &str| !word.is_empty() && word.bytes().all(is_allowed);
    name.len() <= 64 && name.split('-').all(is_word)
}
