//! The `search` primitive.

use std::{cell::OnceCell, rc::Rc};

use gloo_net::http::Request;
use serde_json::{Value, json};
use web_sys::RequestMode;

use super::{SearchIndex, behaviour::Behaviour};
use crate::{ToolContext, ToolError, platform};

enum Source {
    Inline(Vec<Value>),
    Path(String),
}

struct Search {
    source: Source,
    fields: Vec<String>,
    show: Vec<String>,
    limit: usize,
    /// Only a load that succeeded is kept.
    index: OnceCell<SearchIndex>,
}

pub(super) fn define(
    items: Option<Vec<Value>>,
    index: Option<String>,
    fields: Vec<String>,
    show: Vec<String>,
    limit: usize,
) -> Result<Behaviour, String> {
    let source = match (items, index) {
        (Some(items), None) => Source::Inline(items),
        (None, Some(path)) if path.starts_with('/') && !path.starts_with("//") => {
            Source::Path(path)
        }
        (None, Some(path)) => {
            return Err(format!(
                "its index \"{path}\" must be a path on this site, starting with /"
            ));
        }
        _ => return Err("it must have either `items` or `index`".into()),
    };
    if fields.is_empty() || limit == 0 {
        return Err("it needs `fields` to search, and a `limit` above zero".into());
    }
    let search = Rc::new(Search {
        source,
        fields,
        show,
        limit,
        index: OnceCell::new(),
    });
    if let Source::Inline(items) = &search.source {
        search.check_fields(items)?;
    }
    let schema = json!({
        "query": { "type": "string", "maxLength": 500, "description": "Words to look for" },
        "limit": { "type": "integer", "minimum": 1, "maximum": limit, "description": "The most results" },
    });
    let mut behaviour = Behaviour::new(schema, &["query"], move |input, context| {
        search.clone().run(input, context)
    });
    (
        behaviour.annotations.read_only,
        behaviour.annotations.untrusted_content,
    ) = (true, true);
    Ok(behaviour)
}

impl Search {
    /// A misspelt field would otherwise find nothing, and say nothing.
    fn check_fields(&self, items: &[Value]) -> Result<(), String> {
        let is_unknown = |field: &&String| {
            !items.is_empty() && items.iter().all(|item| item.get(field).is_none())
        };
        self.fields
            .iter()
            .chain(&self.show)
            .find(is_unknown)
            .map_or(Ok(()), |field| {
                Err(format!("none of its items has the field \"{field}\""))
            })
    }

    async fn load(&self, context: &ToolContext) -> Result<Vec<Value>, String> {
        let path = match &self.source {
            Source::Inline(items) => return Ok(items.clone()),
            Source::Path(_) if !platform::IN_BROWSER => {
                return Err("only a browser can fetch it".into());
            }
            Source::Path(path) => path,
        };
        // The mode also refuses a redirect to another origin.
        let request = Request::get(path)
            .mode(RequestMode::SameOrigin)
            .abort_signal(context.abort_signal().as_ref());
        let response = request.send().await.map_err(|cause| cause.to_string())?;
        if !response.ok() {
            return Err(format!("{path} answered {}", response.status()));
        }
        let items: Vec<Value> =
            serde_json::from_str(&response.text().await.map_err(|cause| cause.to_string())?)
                .map_err(|cause| format!("{path} is not a JSON array ({cause})"))?;
        self.check_fields(&items).map(|()| items)
    }

    async fn run(self: Rc<Self>, input: Value, context: ToolContext) -> Result<Value, ToolError> {
        let index = match self.index.get() {
            Some(index) => index,
            None => {
                let items = self
                    .load(&context)
                    .await
                    .map_err(|cause| format!("The search index could not be loaded: {cause}."))?;
                self.index
                    .get_or_init(|| SearchIndex::new(items, &self.fields))
            }
        };
        let limit = input["limit"]
            .as_u64()
            .map_or(self.limit, |limit| limit as usize);
        let shown = |item: &Value| match self.show.is_empty() {
            true => item.clone(),
            false => self
                .show
                .iter()
                .filter_map(|field| Some((field.clone(), item.get(field)?.clone())))
                .collect(),
        };
        Ok(index
            .search(input["query"].as_str().unwrap_or_default(), limit)
            .into_iter()
            .map(shown)
            .collect())
    }
}
