use std::{rc::Rc, sync::Arc};

use futures::future::LocalBoxFuture;
use serde_json::Value;
use web_sys::{HtmlFormElement, Node};

use super::parts;
#[cfg(any(feature = "router", feature = "manifest"))]
use crate::navigation;
use crate::{
    confirm, forms,
    page::{self, Mounted},
    registry::Claim,
    schema::{Choice, Schema, SchemaResult, TypeSchema},
    tool::{AnyTool, Descriptor, ToolContext, ToolError, ToolResult},
};

type Listed = Vec<(Arc<Descriptor>, Arc<Mounted>)>;

/// All that the front asks of the engine.
#[allow(dead_code, reason = "some of it is for optional features")]
pub(crate) trait Engine {
    /// Connects to the host, even if the page has no tools.
    fn start(&self) {
        page::start();
    }

    fn claim(&self, mounted: &Arc<Mounted>, tool: &Rc<AnyTool>) {
        page::claim(mounted, tool);
    }

    fn call(&self, tool: Arc<Mounted>, input: Value) -> LocalBoxFuture<'static, ToolResult> {
        Box::pin(page::calls::call_from_page(tool, input))
    }

    fn ask(
        &self,
        question: String,
        call: ToolContext,
    ) -> LocalBoxFuture<'static, Result<(), ToolError>> {
        parts::DIALOG.enter();
        Box::pin(confirm::ask(question, call))
    }

    /// The tools that hold a name. It subscribes.
    fn offered(&self) -> Listed {
        page::read(|registry| registry.holders().map(listed).collect())
    }

    /// Every tool. It subscribes.
    fn declared(&self) -> Listed {
        page::read(|registry| registry.claims().map(listed).collect())
    }

    fn derive_input(&self, schema: TypeSchema) -> SchemaResult {
        schema.compile()
    }

    fn derive_output(&self, schema: TypeSchema) -> Result<Arc<Value>, String> {
        schema.output_schema().map(Arc::new)
    }

    fn compile(&self, source: Value) -> Result<Schema, String> {
        Schema::explicit(source)
    }

    fn limit(&self, schema: &Schema, field: &str, choices: &[Choice]) -> Result<Schema, String> {
        parts::CHOICES.enter();
        schema.with_choices(field, choices)
    }

    #[cfg(feature = "router")]
    fn follow_route_change(&self) {
        page::follow_route_change();
    }

    #[cfg(any(feature = "router", feature = "manifest"))]
    fn depart(&self, call: &ToolContext) -> navigation::Departure {
        navigation::Departure::new(call)
    }

    #[cfg(any(feature = "router", feature = "manifest"))]
    fn arrive(
        &self,
        from: navigation::Departure,
        target: Option<String>,
    ) -> LocalBoxFuture<'static, navigation::Arrival> {
        Box::pin(from.arrival(target))
    }

    #[cfg(feature = "router")]
    fn navigate_schema(&self, pages: &[navigation::Page]) -> Result<Schema, String> {
        navigation::schema(pages)
    }

    #[cfg(feature = "router")]
    fn navigate(
        &self,
        pages: Vec<navigation::Page>,
        input: crate::schema::Input,
        call: ToolContext,
    ) -> LocalBoxFuture<'static, ToolResult> {
        Box::pin(navigation::go(pages, input, call))
    }
}

/// The part of the engine that only a page with forms needs.
pub(crate) trait FormEngine {
    fn watch_forms(&self, root: Node) {
        parts::FORMS.enter();
        forms::add_scope(root);
    }

    fn attach_form(&self, form: &HtmlFormElement, settings: Rc<forms::Settings>) {
        parts::FORMS.enter();
        forms::attach(form, settings);
    }
}

/// The one engine.
pub(crate) struct Whole;

impl Engine for Whole {}
impl FormEngine for Whole {}

fn listed(claim: &Claim<Arc<Mounted>>) -> (Arc<Descriptor>, Arc<Mounted>) {
    (claim.descriptor.clone(), claim.tool.clone())
}
