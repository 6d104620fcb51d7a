//! From a manifest's entry to an ordinary tool.

use std::{
    collections::{BTreeMap, HashMap},
    fmt,
    marker::PhantomData,
    rc::Rc,
    sync::Arc,
};

use serde_json::{Value, json};

use super::{
    Destination, ManifestTool, Primitive, behaviour::Behaviour, link::follow_link, search_tool,
    template::Template,
};
use crate::{
    Annotations, AnyTool, Handler, IntoToolResult, Json, Tool, ToolContext, ToolError, ToolResult,
    hooks::{
        door::{self, Engine},
        schemas,
    },
    schema::closed_object,
    tool::{Run, erase},
};

/// The app's functions that `custom` tools may name.
#[derive(Clone, Default)]
pub struct Handlers {
    by_name: HashMap<String, Run>,
    /// They claim to be `Send`, and would panic on another thread.
    stays_on_its_thread: PhantomData<Rc<()>>,
}

impl Handlers {
    /// Adds any [`Handler`]. The entry's `input_schema` is enforced before it runs.
    pub fn with<Shape>(mut self, name: impl Into<String>, handler: impl Handler<Shape>) -> Self {
        self.by_name.insert(name.into(), erase(handler));
        self
    }
}

impl fmt::Debug for Handlers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.by_name.keys()).finish()
    }
}

/// A bad entry becomes a tool that has failed, so that it is reported like any other.
pub(super) fn tool_for(index: usize, entry: &Value, handlers: &Handlers) -> AnyTool {
    let defined = ManifestTool::read(index, entry).and_then(|tool| {
        let name = tool.name.clone();
        define(tool, handlers).map_err(|cause| (name, cause))
    });
    defined.unwrap_or_else(|(name, cause)| {
        AnyTool::new(
            name.into(),
            "From the manifest".into(),
            Arc::new(move || Err(cause.clone())),
            Arc::new(|_, _| Err(ToolError::unavailable())),
        )
    })
}

fn define(entry: ManifestTool, handlers: &Handlers) -> Result<AnyTool, String> {
    let mut labels = HashMap::new();
    let Behaviour {
        schema,
        run,
        annotations,
    } = match entry.primitive {
        Primitive::Navigate { destinations } => {
            labels.extend(
                destinations
                    .iter()
                    .map(|place| (place.key.clone(), place.label.clone())),
            );
            navigate(destinations)?
        }
        Primitive::Search {
            items,
            index,
            fields,
            show,
            limit,
        } => search_tool::define(items, index, fields, show, limit.unwrap_or(10))?,
        Primitive::Mailto {
            to,
            subject,
            body,
            fields,
        } => mailto(to, &subject, &body, &fields)?,
        Primitive::Static { data } => {
            let mut behaviour =
                Behaviour::new(json!({}), &[], move |_, _| std::future::ready(data.clone()));
            behaviour.annotations.read_only = true;
            behaviour
        }
        Primitive::Custom {
            handler,
            input_schema,
            read_only,
        } => Behaviour {
            schema: input_schema.unwrap_or_else(|| closed_object(json!({}), &[""; 0])),
            run: handlers
                .by_name
                .get(&handler)
                .ok_or(format!("the app has no handler named \"{handler}\""))?
                .clone(),
            annotations: Annotations {
                read_only,
                ..Default::default()
            },
        },
    };
    let is_field = |name: &str| {
        schema["properties"].get(name).is_some() || (name == "label" && !labels.is_empty())
    };
    let question = entry
        .confirm
        .map(|text| Template::new(&text, is_field))
        .transpose()?;

    let schema = schemas::remembered(Box::new(move || schemas::compile(schema.clone())));
    let mut tool = AnyTool::new(entry.name.into(), entry.description.into(), schema, run);
    (tool.title, tool.options.annotations) = (entry.title.map(Into::into), annotations);
    let Some(question) = question else {
        return Ok(tool);
    };
    let message = move |input: &Value| {
        let mut fields = input.clone();
        if let Some(label) = input["destination"]
            .as_str()
            .and_then(|key| labels.get(key))
        {
            fields["label"] = label.as_str().into();
        }
        question.fill(&fields)
    };
    Ok(Tool::<Value>::of(tool).confirm(message).into())
}

fn navigate(destinations: Vec<Destination>) -> Result<Behaviour, String> {
    let mut urls = HashMap::new();
    for Destination { key, url, .. } in &destinations {
        // Browsers skip control characters and leading spaces, which could hide a scheme.
        let scheme = url
            .split(['/', '?', '#'])
            .next()
            .and_then(|start| start.split_once(':'))
            .map(|(scheme, _)| scheme.to_ascii_lowercase());
        if url.contains(char::is_control)
            || scheme.is_some_and(|scheme| scheme != "http" && scheme != "https")
        {
            return Err(format!(
                "its destination \"{key}\" must have a relative, http or https URL"
            ));
        }
        if urls.insert(key.clone(), url.clone()).is_some() {
            return Err(format!("it has two destinations with the key \"{key}\""));
        }
    }
    if destinations.is_empty() {
        return Err("it has no destinations".into());
    }
    let keys: Vec<_> = destinations.iter().map(|place| &place.key).collect();
    let lines: Vec<_> = destinations
        .iter()
        .map(|place| format!("{}: {}", place.key, place.label))
        .collect();
    let schema = json!({ "destination": { "type": "string", "enum": keys, "description": lines.join("\n") } });
    Ok(Behaviour::new(
        schema,
        &["destination"],
        move |input, context| {
            go(
                input["destination"]
                    .as_str()
                    .and_then(|key| urls.get(key))
                    .cloned()
                    .unwrap_or_default(),
                context,
            )
        },
    ))
}

async fn go(url: String, context: ToolContext) -> ToolResult {
    let engine = door::for_call()?;
    let departure = engine.depart(&context);
    let target = follow_link(|| url)?;
    Json(engine.arrive(departure, Some(target)).await).into_tool_result()
}

fn mailto(
    to: String,
    subject: &str,
    body: &str,
    fields: &BTreeMap<String, String>,
) -> Result<Behaviour, String> {
    let is_part = |part: &str| {
        !part.is_empty()
            && part
                .chars()
                .all(|c| c.is_alphanumeric() || ".+-_'".contains(c))
    };
    if !to
        .split_once('@')
        .is_some_and(|(user, host)| is_part(user) && is_part(host))
    {
        return Err(format!(
            "its `to` must be one plain email address, not \"{to}\""
        ));
    }
    let template = |text| Template::new(text, |name| fields.contains_key(name));
    let (subject, body) = (template(subject)?, template(body)?);
    let describe = |(name, description): (&String, &String)| {
        (
            name.clone(),
            json!({ "type": "string", "maxLength": 2000, "description": description }),
        )
    };
    let required: Vec<_> = fields.keys().map(String::as_str).collect();
    Ok(Behaviour::new(
        fields
            .iter()
            .map(describe)
            .collect::<serde_json::Map<_, _>>()
            .into(),
        &required,
        move |input, _| {
            // A line break in the subject could start a header of its own.
            let subject = subject.fill(&input).replace(char::is_control, " ");
            let body = body
                .fill(&input)
                .replace("\r\n", "\n")
                .replace('\n', "\r\n");
            let encode = js_sys::encode_uri_component;
            let opened = follow_link(|| {
                format!(
                    "mailto:{to}?subject={}&body={}",
                    encode(&subject),
                    encode(&body)
                )
            });
            std::future::ready(opened.map(|_| {
            format!("The browser was asked to open a draft to {to}. Nothing was sent: only the user can send it.")
        }))
        },
    ))
}
