//! Packs a skill's folder as a `.tar.gz`, whose bytes do not depend on times or owners.

use std::{
    ffi::OsStr,
    fs, io,
    path::{Path, PathBuf},
};

use flate2::{Compression, write::GzEncoder};
use tar::{Builder, Header};
use walkdir::WalkDir;

const MAIN_FILE: &str = "SKILL.md";
/// Files and folders together.
const MAX_ENTRIES: usize = 2000;
const MAX_BYTES: u64 = 32 << 20;
/// What programs leave in a folder, besides hidden files.
const LITTER: [&str; 4] = ["__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];

/// The archive of `folder`, with `text` in place of its file `source`. It is `None` if the folder
/// has no other file.
pub(super) fn pack(folder: &Path, source: &Path, text: &str) -> io::Result<Option<Vec<u8>>> {
    let mut files = list_files(folder)?;
    files.retain(|file| file != source && file != MAIN_FILE);
    if files.is_empty() {
        return Ok(None);
    }
    let mut archive = Builder::new(GzEncoder::new(Vec::new(), Compression::default()));
    append(&mut archive, MAIN_FILE.as_ref(), text.as_bytes())?;
    for file in files {
        let bytes = fs::read(folder.join(&file)).map_err(|cause| fault(&file, cause))?;
        append(&mut archive, &file, &bytes)?;
    }
    archive.into_inner()?.finish().map(Some)
}

/// A script is known by its first line, as a checkout on Windows has no executable bit.
fn append(archive: &mut Builder<impl io::Write>, path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut header = Header::new_gnu();
    header.set_size(bytes.len() as u64);
    header.set_mode(if bytes.starts_with(b"#!") {
        0o755
    } else {
        0o644
    });
    header.set_uid(0);
    header.set_gid(0);
    header.set_mtime(0);
    archive.append_data(&mut header, path, bytes)
}

/// The files to publish, relative to `folder` and in a fixed order.
fn list_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| is_published(entry.file_name()));
    let mut files = Vec::new();
    let mut bytes = 0;
    for (earlier, entry) in entries.enumerate() {
        let entry = match entry {
            // A link that leads nowhere fails before the filter sees it. Editors make hidden ones.
            Err(cause)
                if cause
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|name| !is_published(name)) =>
            {
                continue;
            }
            entry => entry?,
        };
        let path = entry
            .path()
            .strip_prefix(folder)
            .map_err(io::Error::other)?;
        if entry.path_is_symlink() && path != MAIN_FILE {
            check_link(folder, path)?;
        }
        if entry.file_type().is_file() {
            bytes += entry.metadata()?.len();
            files.push(path.to_owned());
        }
        if earlier >= MAX_ENTRIES || bytes > MAX_BYTES {
            return Err(io::Error::other(
                "its folder has more than 2,000 entries or 32 MiB",
            ));
        }
    }
    Ok(files)
}

fn is_published(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    !name.starts_with('.') && !name.ends_with('~') && !LITTER.contains(&&*name)
}

/// A link is packed as a copy of its target, so it must not publish anything more.
fn check_link(folder: &Path, link: &Path) -> io::Result<()> {
    let target = folder.join(link).canonicalize()?;
    match target.strip_prefix(folder) {
        Ok(inside) if inside.iter().all(is_published) => Ok(()),
        _ => Err(fault(
            link,
            "it links to something hidden or outside the skill's folder; copy that in to publish it",
        )),
    }
}

fn fault(file: &Path, cause: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {cause}", file.display()))
}
