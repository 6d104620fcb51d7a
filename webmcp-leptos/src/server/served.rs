//! A shared tool on a server, whichever protocol reaches it.

use std::{panic::AssertUnwindSafe, sync::Arc, time::Instant};

use futures::FutureExt;

use super::SetupError;
use crate::{
    call::{Call, Callable, FinishedCall, Middleware},
    schema::Input,
    tool::{Descriptor, SharedTool, Steps, ToolError, ToolResult},
};

type Observer = Box<dyn Fn(&FinishedCall) + Send + Sync>;

/// What a router does around each call.
#[derive(Default)]
pub(super) struct Settings {
    pub(super) observers: Vec<Observer>,
    /// Each provides context to a call.
    pub(super) providers: Vec<Box<dyn Fn() + Send + Sync>>,
    pub(super) middleware: Vec<Middleware>,
}

/// A shared tool that has been found sound.
pub(super) struct Served {
    pub(super) descriptor: Arc<Descriptor>,
    pub(super) callable: Arc<Callable>,
}

impl Served {
    pub(super) fn new(tool: SharedTool) -> Result<Self, SetupError> {
        let refuse = |reason: String| SetupError::of_tool(tool.name(), &reason);
        let (descriptor, schema) = tool.describe().map_err(refuse)?;
        let descriptor = Arc::new(descriptor);
        let callable = Arc::new(Callable {
            descriptor: descriptor.clone(),
            options: tool.parts.options,
            owner: None,
            schema: Box::new(move || Ok(schema.clone())),
            steps: Steps::default(),
            run: tool.parts.run,
        });
        Ok(Self {
            descriptor,
            callable,
        })
    }

    /// Reads JSON that is within the tool's limits. No bytes at all mean no input.
    pub(super) fn read(&self, input: &[u8]) -> Result<Input, String> {
        if input.is_empty() {
            return Ok(Input::default());
        }
        let text = str::from_utf8(input).map_err(|_| "The input is not UTF-8.")?;
        self.callable.options.limits.read(text)
    }

    /// The input's schema, as agents see it.
    #[cfg(feature = "axum")]
    pub(super) fn input_schema(&self) -> serde_json::Value {
        let schema = self.descriptor.schema.as_deref();
        schema
            .map(crate::schema::Schema::advertised)
            .cloned()
            .unwrap_or_default()
    }

    /// Runs the call and its observers. Poll it under the request's own owner.
    pub(super) async fn run(&self, settings: &Settings, call: Call) -> ToolResult {
        let (started, context) = (Instant::now(), call.context.clone());
        let with_context = async {
            settings.providers.iter().for_each(|provide| provide());
            call.run(self.callable.clone(), &settings.middleware).await
        };
        let result = match AssertUnwindSafe(with_context).catch_unwind().await {
            Ok(Err(error)) if error.is_converted() => Err(self.keep_private(error.message())),
            Ok(result) => result,
            Err(_) => Err(self.keep_private("it panicked")),
        };
        if settings.observers.is_empty() {
            return result;
        }
        let finished = FinishedCall {
            tool: self.descriptor.name.clone(),
            context,
            result,
            duration: started.elapsed(),
        };
        for observer in &settings.observers {
            _ = std::panic::catch_unwind(AssertUnwindSafe(|| observer(&finished)));
        }
        finished.result
    }

    /// All that a caller learns of a panic, or of an error that was not written for callers.
    fn keep_private(&self, cause: &str) -> ToolError {
        tracing::error!(tool = self.descriptor.name, cause, "a WebMCP tool failed");
        "The tool failed on the server.".into()
    }
}
