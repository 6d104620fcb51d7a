use std::sync::Arc;

use leptos_router::location::Url;
use serde_json::Value;

use crate::{
    json::{each, plain_text},
    schema::{Input, Limits, SchemaResult, TypeSchema},
    tool::{NoInput, ToolError, ToolInput, parse},
};

/// A page that an agent may go to.
#[derive(Clone, Debug)]
pub struct Page {
    pub(super) key: String,
    pub(super) description: String,
    path: String,
    schema: TypeSchema,
    check: fn(&Input) -> Result<(), ToolError>,
}

/// A list of [`Page`]s, or a closure that makes one. `Kind` is inferred.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a list of pages",
    note = "pass an array or a `Vec` of `Page`, or a `Send + Sync` closure that returns one"
)]
pub trait IntoPages<Kind> {
    #[doc(hidden)]
    fn into_pages(self) -> Pages;
}

/// It cannot be named outside this crate, which seals [`IntoPages`].
#[allow(missing_debug_implementations, reason = "no app can name it")]
pub struct Pages(pub(crate) Arc<dyn Fn() -> Vec<Page> + Send + Sync>);
#[derive(Debug)]
pub struct Fixed;
#[derive(Debug)]
pub struct Reactive;

impl<L: IntoIterator<Item = Page>> IntoPages<Fixed> for L {
    fn into_pages(self) -> Pages {
        let pages: Vec<_> = self.into_iter().collect();
        Pages(Arc::new(move || pages.clone()))
    }
}

impl<F, L> IntoPages<Reactive> for F
where
    F: Fn() -> L + Send + Sync + 'static,
    L: IntoIterator<Item = Page>,
{
    fn into_pages(self) -> Pages {
        Pages(Arc::new(move || self().into_iter().collect()))
    }
}

impl Page {
    /// The agent chooses the page by `key`. `path` starts with `/`, below the router's base.
    pub fn new(
        key: impl Into<String>,
        description: impl Into<String>,
        path: impl Into<String>,
    ) -> Self {
        Self {
            key: key.into(),
            description: description.into(),
            path: path.into(),
            schema: NoInput::schema(),
            check: |_| Ok(()),
        }
    }

    /// The page takes the fields of `P`. Each `:name` segment of the path is filled from the field
    /// of that name, and the other fields become the query.
    ///
    /// A segment takes any text that its field does, even the name of a route beside it such as
    /// `/orders/new`. Narrow the field with a type, a pattern or an enum.
    pub fn params<P: ToolInput>(self) -> Self {
        Self {
            schema: P::schema(),
            check: |params| parse::<P>(params).map(drop),
            ..self
        }
    }

    /// The path without, and then its query and fragment.
    fn parts(&self) -> (&str, &str) {
        self.path
            .split_at(self.path.find(['?', '#']).unwrap_or(self.path.len()))
    }

    pub(super) fn schema(&self) -> SchemaResult {
        if !self.path.starts_with('/') || self.path.starts_with("//") {
            return Err("the path must start with a single /".into());
        }
        let schema = self.schema.compile()?;
        let is_required = |name: &str| {
            schema.advertised()["required"]
                .as_array()
                .is_some_and(|names| names.iter().any(|known| known == name))
        };
        match self
            .parts()
            .0
            .split('/')
            .filter_map(|segment| segment.strip_prefix(':'))
            .find(|name| !is_required(name))
        {
            Some(name) => Err(format!(
                "the path has :{name}, which is not a required field of its parameters"
            )),
            None => Ok(schema),
        }
    }

    /// `params` as a call's input would reach its handler.
    fn admit(&self, params: &Value) -> Result<Input, ToolError> {
        let refuse = |faults| ToolError::invalid_input(format!("In \"params\": {faults}"));
        let (schema, limits) = (self.schema()?, Limits::default());
        let sent = limits
            .take(params.clone())
            .map_err(refuse)?
            .or_empty_object();
        Ok(schema.admit(&sent, limits).map_err(refuse)?.unwrap_or(sent))
    }

    /// The page's URL for an agent's `params`, which cannot lead out of their segment or query value.
    pub(super) fn url(&self, params: &Value) -> Result<String, ToolError> {
        let params = self.admit(params)?;
        (self.check)(&params)?;
        let mut params = params.value().as_object().cloned().unwrap_or_default();

        let (path, rest) = self.parts();
        let fill = |segment: &str| {
            let Some(name) = segment.strip_prefix(':') else {
                return Ok(segment.to_owned());
            };
            match plain_text(&params.remove(name).unwrap_or_default()) {
                // No escape keeps these in their place: URL parsers read `%2e%2e` as `..`.
                text if ["", ".", ".."].contains(&text.as_str()) => Err(ToolError::invalid_input(
                    format!("{name} cannot be empty, \".\" or \"..\"."),
                )),
                text => Ok(Url::escape(&text)),
            }
        };
        let mut url = path
            .split('/')
            .map(fill)
            .collect::<Result<Vec<_>, _>>()?
            .join("/");
        let (fixed_query, fragment) = rest.split_at(rest.find('#').unwrap_or(rest.len()));
        url += fixed_query;
        let mut separator = if fixed_query.is_empty() { '?' } else { '&' };
        for (name, value) in &params {
            for value in each(value).iter().filter(|value| !value.is_null()) {
                url += &format!(
                    "{separator}{}={}",
                    Url::escape(name),
                    Url::escape(&plain_text(value))
                );
                separator = '&';
            }
        }
        Ok(url + fragment)
    }
}
