//! One Agent Skill: read from a folder or from memory, or generated.

mod archive;
mod front_matter;
mod generate;

use std::{
    error::Error,
    fmt,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use self::front_matter::FrontMatter;
use super::{SetupError, ToolRouter};
use crate::text_file;

const MAX_BYTES: usize = 1 << 20;

/// An Agent Skill: a `SKILL.md` whose front matter has been checked, and any files beside it.
#[derive(Clone)]
pub struct Skill {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) text: String,
    /// The whole folder as a `.tar.gz`, if it has more than the text.
    pub(super) archive: Option<Vec<u8>>,
}

impl fmt::Debug for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skill")
            .field("name", &self.name)
            .field("description", &self.description)
            .finish_non_exhaustive()
    }
}

impl Skill {
    /// Reads a `SKILL.md` from the folder that has the skill's name.
    ///
    /// **The folder's other files are published too**, such as `references/` and `scripts/`. Hidden
    /// files are left out, and a link to anything outside the folder is an error.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self, SetupError> {
        let path = path.as_ref();
        Self::read(path).map_err(|cause| SetupError(format!("{}: {cause}", path.display())))
    }

    fn read(path: &Path) -> Result<Self, Box<dyn Error>> {
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_BYTES as u64 + 1)
            .read_to_end(&mut bytes)?;
        let mut skill = Self::check(&bytes)?;
        if let Some(folder) = own_folder(path, &skill.name)? {
            let source = Path::new(path.file_name().unwrap_or_default());
            skill.archive = archive::pack(&folder, source, &skill.text)?;
        }
        Ok(skill)
    }

    /// Reads a lone `SKILL.md` from memory, as with `include_bytes!`. `file` names it in errors.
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
        let FrontMatter { name, description } = FrontMatter::read(&text)?;
        Ok(Self {
            name,
            description,
            text,
            archive: None,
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
        let text = generate::text(name, description, instructions, tools);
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

/// The real path of the skill's folder. A bare `SKILL.md` has none: it lies in the program's working
/// directory, which must never be published.
fn own_folder(file: &Path, name: &str) -> Result<Option<PathBuf>, Box<dyn Error>> {
    let folder = file.parent().unwrap_or(file);
    match folder.file_name() {
        None => Ok(None),
        Some(found) if found == name => Ok(Some(folder.canonicalize()?)),
        Some(found) => Err(format!("`name` is \"{name}\", but its folder is {found:?}").into()),
    }
}
