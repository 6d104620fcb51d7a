use serde_json::Value;

use crate::{
    Annotations, IntoToolResult, ToolContext,
    schema::closed_object,
    tool::{Run, erase},
};

/// What a primitive makes of its settings.
pub(super) struct Behaviour {
    pub(super) schema: Value,
    pub(super) run: Run,
    pub(super) annotations: Annotations,
}

impl Behaviour {
    pub(super) fn new<F: Future<Output: IntoToolResult>>(
        properties: Value,
        required: &[&str],
        run: impl Fn(Value, ToolContext) -> F + 'static,
    ) -> Self {
        Self {
            schema: closed_object(properties, required),
            run: erase(async move |input: Value, context: ToolContext| run(input, context).await),
            annotations: Annotations::default(),
        }
    }
}
