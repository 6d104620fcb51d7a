use std::{collections::BTreeMap, path::Path};

use serde::Deserialize;
use serde_json::Value;

use super::{SetupError, ToolRouter};
use crate::text_file;

const MAX_BYTES: usize = 1 << 20;

/// An Agent Skill: a `SKILL.md` whose front matter has been checked.
#[derive(Clone, Debug)]
pub struct Skill {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) text: String,
}

/// Other keys are left to the clients that know them.
#[derive(Deserialize)]
struct FrontMatter {
    name: Option<String>,
    description: Option<String>,
    compatibility: Option<String>,
    #[serde(rename = "metadata")]
    _metadata: Option<BTreeMap<String, String>>,
    #[serde(rename = "license")]
    _license: Option<String>,
}

impl Skill {
    /// Reads a `SKILL.md` from the folder that has the skill's name.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, SetupError> {
        let (path, file) = (path.as_ref(), path.as_ref().display().to_string());
        let bytes = std::fs::read(path).map_err(|cause| SetupError(format!("{file}: {cause}")))?;
        let skill = Self::parse(&file, bytes)?;
        match path
            .parent()
            .and_then(Path::file_name)
            .filter(|folder| **folder != *skill.name)
        {
            Some(folder) => Err(SetupError(format!(
                "{file}: `name` is \"{}\", but its folder is {folder:?}",
                skill.name
            ))),
            None => Ok(skill),
        }
    }

    /// Reads a `SKILL.md` from memory, as with `include_bytes!`. `file` names it in errors.
    ///
    /// It is served as UTF-8 with `\n` line ends and no byte-order mark, however it was saved.
    pub fn parse(file: &str, contents: impl AsRef<[u8]>) -> Result<Self, SetupError> {
        Self::check(contents.as_ref()).map_err(|cause| SetupError(format!("{file}: {cause}")))
    }

    fn check(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err("it is larger than 1 MiB".into());
        }
        let text = text_file::decode(bytes)?.trim_start().to_owned();
        let mut lines = text.lines();
        let is_fence = |line: &str| line.trim_end() == "---";
        if !lines.next().is_some_and(is_fence) || !lines.clone().any(is_fence) {
            return Err("it must start with front matter between two lines of ---".into());
        }
        // An empty line stands in for the fence, so that errors have the file's line numbers.
        let yaml: String = lines
            .take_while(|line| !is_fence(line))
            .flat_map(|line| ["\n", line])
            .collect();
        let front: FrontMatter = serde_saphyr::from_str(&yaml)
            .map_err(|cause| format!("its front matter is wrong: {cause}"))?;

        let name = front.name.ok_or("`name` is missing")?;
        let is_word = |word: &str| {
            !word.is_empty()
                && word
                    .bytes()
                    .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
        };
        if name.len() > 64 || !name.split('-').all(is_word) {
            return Err(format!(
                "`name` must be up to 64 of a-z, 0-9 and single inner hyphens, not \"{name}\""
            ));
        }
        let description = front
            .description
            .ok_or("`description` is missing")?
            .trim()
            .to_owned();
        if !(1..=1024).contains(&description.chars().count()) {
            return Err("`description` must have 1 to 1024 characters".into());
        }
        if front
            .compatibility
            .is_some_and(|text| text.chars().count() > 500)
        {
            return Err("`compatibility` must have at most 500 characters".into());
        }
        Ok(Self {
            name,
            description,
            text,
        })
    }

    /// Writes a skill from the author's Markdown `instructions`, followed by each of the router's
    /// tools with its endpoint and parameters.
    pub fn generate(
        name: &str,
        description: &str,
        instructions: &str,
        tools: &ToolRouter,
    ) -> Result<Self, SetupError> {
        // A JSON string is a YAML string, whatever it holds.
        let mut text = format!(
            "---\nname: {}\ndescription: {}\n---\n\n{}\n",
            Value::from(name),
            Value::from(description),
            instructions.trim()
        );
        text += "\n## Tools\n\nIn a browser with WebMCP, call these by name on the page that offers them. Otherwise use their \
                 endpoints, on the origin that served this file. A failure has `isError`, a `code` and a message.\n";
        for (name, tool) in &tools.tools {
            let endpoint = format!("{}/{name}", tools.prefix);
            text += &format!(
                "\n### {name}\n\n{}\n\n`POST {endpoint}` with a JSON body",
                tool.descriptor.description
            );
            if tool.descriptor.annotations.read_only {
                text += &format!(", or `GET {endpoint}` with query parameters");
            }
            text += &format!(".\n\n{}", parameters(tool.schema.advertised()));
        }
        Self::parse(&format!("the generated skill \"{name}\""), text)
    }

    /// The skill's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the skill is for.
    pub fn description(&self) -> &str {
        &self.description
    }
}

fn parameters(schema: &Value) -> String {
    let line = |(name, field): (&String, &Value)| {
        let is_required = schema["required"]
            .as_array()
            .is_some_and(|names| names.iter().any(|known| known == name));
        let mut field = field.clone();
        let description = field
            .as_object_mut()
            .and_then(|keywords| keywords.remove("description"))
            .unwrap_or_default();
        let description = description
            .as_str()
            .unwrap_or_default()
            .replace('\n', "\n  ");
        format!(
            "- `{name}` ({}) `{field}` {description}",
            if is_required { "required" } else { "optional" }
        )
        .trim_end()
        .to_owned()
            + "\n"
    };
    let lines: String = schema["properties"]
        .as_object()
        .into_iter()
        .flatten()
        .map(line)
        .collect();
    if lines.is_empty() {
        "It takes no parameters.\n".into()
    } else {
        lines
    }
}
