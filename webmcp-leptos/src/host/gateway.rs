//! The two tools that reach all others, on a host whose list cannot hold or follow them.

use std::sync::Arc;

use crate::{
    json,
    schema::Schema,
    tool::{Annotations, Descriptor},
};

pub(crate) const LIST: &str = "list_page_tools";
pub(crate) const CALL: &str = "call_page_tool";

const LIST_INPUT: &str = r#"{"type":"object","additionalProperties":false,"properties":{
"name":{"type":"string","description":"One tool to describe in full. Leave it out for all."}}}"#;

const CALL_INPUT: &str = r#"{"type":"object","additionalProperties":false,"properties":{
"name":{"type":"string","description":"A name from list_page_tools."},
"input":{"type":"object","description":"That tool's input."}},"required":["name"]}"#;

pub(super) fn descriptors() -> [Arc<Descriptor>; 2] {
    let list = descriptor(
        LIST,
        "List the tools that the page has now. There may be more than you were given, and they \
         change as the page does.",
        LIST_INPUT,
        Annotations {
            read_only: true,
            ..Default::default()
        },
    );
    // The most cautious hints, as it may run any tool.
    let call = descriptor(
        CALL,
        "Call any tool that list_page_tools names.",
        CALL_INPUT,
        Annotations {
            untrusted_content: true,
            consequential: true,
            ..Default::default()
        },
    );
    [call, list]
}

fn descriptor(name: &str, about: &str, input: &str, annotations: Annotations) -> Arc<Descriptor> {
    let input = json::parse(input).ok();
    let schema = input.and_then(|input| Schema::explicit(input).ok());
    Arc::new(Descriptor {
        name: name.into(),
        description: about.into(),
        schema: schema.map(Arc::new),
        annotations,
        ..Default::default()
    })
}
