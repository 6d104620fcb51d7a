//! Publishes skills under `/.well-known/agent-skills`.

use std::{collections::HashSet, fmt, io, path::Path};

use axum::{
    Router,
    body::Bytes,
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG},
    },
    response::{IntoResponse, Response},
    routing::{any, get},
};
use base16ct::HexDisplay;
use headers::{HeaderMapExt, IfNoneMatch};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{SetupError, Skill};

const FOLDER: &str = "/.well-known/agent-skills";
const SCHEMA: &str = "https://schemas.agentskills.io/discovery/0.2.0/schema.json";

/// A site's Agent Skills, published to version 0.2.0 of the discovery schema.
pub struct Skills {
    /// The index is last, so that it is never written before a file that it lists.
    files: Vec<File>,
}

impl fmt::Debug for Skills {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let urls: Vec<_> = self.files.iter().map(|file| &file.url).collect();
        f.debug_struct("Skills").field("files", &urls).finish()
    }
}

#[derive(Clone)]
struct File {
    url: String,
    content_type: &'static str,
    bytes: Bytes,
    digest: String,
}

impl File {
    fn new(path: &str, content_type: &'static str, bytes: impl Into<Bytes>) -> Self {
        let bytes = bytes.into();
        Self {
            url: format!("{FOLDER}/{path}"),
            content_type,
            digest: format!("sha256:{:x}", HexDisplay(&Sha256::digest(&bytes))),
            bytes,
        }
    }

    fn respond(self, request: &HeaderMap) -> Response {
        let etag = format!("\"{}\"", self.digest);
        // Always revalidated, or a cached skill could fail the digest of a fresh index.
        let headers = [(ETAG, etag.as_str()), (CACHE_CONTROL, "no-cache")];
        if let Some(cached) = request.typed_get::<IfNoneMatch>()
            && etag
                .parse()
                .is_ok_and(|etag| !cached.precondition_passes(&etag))
        {
            return (StatusCode::NOT_MODIFIED, headers).into_response();
        }
        (headers, [(CONTENT_TYPE, self.content_type)], self.bytes).into_response()
    }
}

/// A skill's file, and its entry in the index.
fn publish(skill: Skill) -> (File, Value) {
    let name = skill.name;
    let (kind, file) = match skill.archive {
        Some(archive) => {
            let path = format!("{name}.tar.gz");
            ("archive", File::new(&path, "application/gzip", archive))
        }
        None => {
            let path = format!("{name}/SKILL.md");
            (
                "skill-md",
                File::new(&path, "text/markdown; charset=utf-8", skill.text),
            )
        }
    };
    let entry = json!({
        "name": name,
        "type": kind,
        "description": skill.description,
        "url": file.url,
        "digest": file.digest,
    });
    (file, entry)
}

impl Skills {
    /// It fails if two skills have one name.
    pub fn new(skills: impl IntoIterator<Item = Skill>) -> Result<Self, SetupError> {
        let skills = Vec::from_iter(skills);
        let mut names = HashSet::new();
        if let Some(name) = skills
            .iter()
            .map(Skill::name)
            .find(|name| !names.insert(*name))
        {
            return Err(SetupError(format!("two skills have the name \"{name}\"")));
        }
        let (mut files, entries): (Vec<_>, Vec<_>) = skills.into_iter().map(publish).unzip();
        let index = json!({ "$schema": SCHEMA, "skills": entries });
        files.push(File::new(
            "index.json",
            "application/json",
            format!("{index:#}\n"),
        ));
        Ok(Self { files })
    }

    /// The routes, to `merge` into the app's. Any other path in their folder is a real 404, whatever
    /// the app's fallback.
    pub fn into_router<S: Clone + Send + Sync + 'static>(self) -> Router<S> {
        let mut router = Router::new();
        for path in ["", "/", "/{*unknown}"] {
            router = router.route(&format!("{FOLDER}{path}"), any(StatusCode::NOT_FOUND));
        }
        for file in self.files {
            router = router.route(
                &file.url.clone(),
                get(async move |request: HeaderMap| file.respond(&request)),
            );
        }
        router
    }

    /// Writes the same files below `site_root`, for a site that has no server of its own. It deletes
    /// nothing that is there.
    pub fn write_to(&self, site_root: impl AsRef<Path>) -> io::Result<()> {
        for file in &self.files {
            let path = site_root.as_ref().join(file.url.trim_start_matches('/'));
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, &file.bytes)?;
        }
        Ok(())
    }
}
