use std::{collections::BTreeMap, io, path::Path};

use axum::{
    Router,
    body::Bytes,
    http::{
        HeaderMap, StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, ETAG, IF_NONE_MATCH},
    },
    response::{IntoResponse, Response},
    routing::{any, get},
};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::{SetupError, Skill};

const FOLDER: &str = "/.well-known/agent-skills";

/// A site's Agent Skills, published to version 0.2.0 of the discovery schema.
pub struct Skills {
    /// By URL path.
    files: BTreeMap<String, File>,
}

#[derive(Clone)]
struct File {
    content_type: &'static str,
    bytes: Bytes,
    digest: String,
}

impl File {
    fn new(content_type: &'static str, text: String) -> Self {
        Self {
            content_type,
            digest: format!("sha256:{:x}", Sha256::digest(&text)),
            bytes: text.into(),
        }
    }

    fn respond(self, request: &HeaderMap) -> Response {
        let etag = format!("\"{}\"", self.digest);
        let cached = request
            .get_all(IF_NONE_MATCH)
            .iter()
            .filter_map(|tags| tags.to_str().ok())
            .any(|tags| tags == "*" || tags.contains(&etag));
        // Always revalidated, or a cached skill could fail the digest of a fresh index.
        let headers = [(ETAG, etag.as_str()), (CACHE_CONTROL, "no-cache")];
        match cached {
            true => (StatusCode::NOT_MODIFIED, headers).into_response(),
            false => (headers, [(CONTENT_TYPE, self.content_type)], self.bytes).into_response(),
        }
    }
}

impl Skills {
    /// It fails if two skills have one name.
    pub fn new(skills: impl IntoIterator<Item = Skill>) -> Result<Self, SetupError> {
        let (mut files, mut entries) = (BTreeMap::new(), Vec::new());
        for Skill {
            name,
            description,
            text,
        } in skills
        {
            let (url, file) = (
                format!("{FOLDER}/{name}/SKILL.md"),
                File::new("text/markdown; charset=utf-8", text),
            );
            entries.push(json!({ "name": name, "type": "skill-md", "description": description, "url": url, "digest": file.digest }));
            if files.insert(url, file).is_some() {
                return Err(SetupError(format!("two skills have the name \"{name}\"")));
            }
        }
        let index = json!({ "$schema": "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills": entries });
        files.insert(
            format!("{FOLDER}/index.json"),
            File::new("application/json", format!("{index:#}\n")),
        );
        Ok(Self { files })
    }

    /// The routes, to `merge` into the app's. Any other path in their folder is a real 404, whatever
    /// the app's fallback.
    pub fn into_router<S: Clone + Send + Sync + 'static>(self) -> Router<S> {
        let mut router = Router::new();
        for path in ["", "/", "/{*unknown}"] {
            router = router.route(&format!("{FOLDER}{path}"), any(StatusCode::NOT_FOUND));
        }
        for (path, file) in self.files {
            router = router.route(
                &path,
                get(async move |request: HeaderMap| file.respond(&request)),
            );
        }
        router
    }

    /// Writes the same files below `site_root`, for a site that has no server of its own.
    pub fn write_to(&self, site_root: impl AsRef<Path>) -> io::Result<()> {
        for (url, file) in &self.files {
            let path = site_root.as_ref().join(url.trim_start_matches('/'));
            path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
            std::fs::write(path, &file.bytes)?;
        }
        Ok(())
    }
}
