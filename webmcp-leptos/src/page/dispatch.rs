//! From a host's call to the tool that holds its name.

use std::{rc::Rc, sync::Arc};

use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::{Mounted, calls, capped_call::CappedCall, listing, tool_list::list_tools};
use crate::{
    call::Call,
    host::{HostCall, HostKind, gateway},
    platform::{member, spawn},
    tool::{Caller, Descriptor, ErrorCode, ToolError, ToolResult},
};

const HOW_TO_REACH: &str =
    "Call list_page_tools for the page's tools as they are now, and call_page_tool to use them.";

pub(super) fn call_from_host(call: HostCall) {
    match CappedCall::open(&call.name) {
        Some(capped) => spawn(Box::pin(answer_capped(call, capped))),
        None => spawn(Box::pin(answer(call))),
    }
}

async fn answer(call: HostCall) {
    // Chromium delivers the result of a tool that was withdrawn during its call. A host written in
    // script may report an error instead, for work that was done.
    let pin = |pinned| {
        if listing::host_kind() == Some(HostKind::Script) {
            listing::edit(|registry| registry.pin(&call.name, pinned));
        }
    };
    pin(true);
    let result = match holder(&call.name).await {
        Ok(tool) => run(tool, &call, &call.input).await,
        Err(error) => Err(error),
    };
    call.answer(&result);
    pin(false);
}

/// The tool that answers to `name`, once it is not about to be replaced.
async fn holder(name: &str) -> Result<Arc<Mounted>, ToolError> {
    let name: Rc<str> = name.into();
    let find = move || listing::look(|registry| registry.holder(&name).cloned());
    let again = find.clone();
    let is_unsteady = move || {
        listing::track_claims();
        again().is_some_and(|tool| calls::is_unsteady(&tool))
    };
    if is_unsteady() {
        let waited = calls::wait_while(is_unsteady).await;
        waited.map_err(ToolError::did_not_run)?;
    }
    find().ok_or_else(ToolError::unavailable)
}

async fn run(tool: Arc<Mounted>, call: &HostCall, input: &JsValue) -> ToolResult {
    let claimed = tool.claimed().ok_or_else(ToolError::unavailable)?;
    let input = claimed.tool.options.limits.read_js(input);
    let received = Call::receive(input, Caller::Agent);
    calls::run(tool, received, call.signal.clone()).await
}

async fn answer_capped(call: HostCall, capped: CappedCall) {
    let result = match (call.name.as_str(), &capped.entry) {
        (gateway::LIST, Some(_)) => list_tools(&call.input).await,
        (gateway::CALL, Some(_)) => call_any_tool(&call).await,
        (_, Some(entry)) => call_entry(&call, entry).await,
        (_, None) => Err(ToolError::unavailable()),
    };
    // A note would break the schema of the answer.
    let is_free = capped
        .entry
        .as_ref()
        .is_none_or(|entry| entry.output_schema.is_none());
    let has_gateway = capped.has_gateway();
    capped.close(|hides_new_tools| {
        call.answer(&match result {
            Ok(output) if hides_new_tools && is_free => Ok(output.beside("note", HOW_TO_REACH)),
            Err(error)
                if hides_new_tools || has_gateway && error.code() == ErrorCode::Unmounted =>
            {
                Err(error.and(HOW_TO_REACH))
            }
            result => result,
        });
    });
}

/// The host has reviewed the call by its entry, which may be that of an earlier tool of this name.
async fn call_entry(call: &HostCall, entry: &Descriptor) -> ToolResult {
    let tool = holder(&call.name).await?;
    let claimed = tool.claimed().ok_or_else(ToolError::unavailable)?;
    if understates(entry, &claimed.descriptor) {
        let message = "This tool now needs more care than your list says, and did not run.";
        return Err(ToolError::new(ErrorCode::Unmounted, message));
    }
    run(tool, call, &call.input).await
}

fn understates(entry: &Descriptor, tool: &Descriptor) -> bool {
    let (listed, actual) = (entry.annotations, tool.annotations);
    (listed.read_only && !actual.read_only)
        || (!listed.consequential && actual.consequential)
        || (!listed.untrusted_content && actual.untrusted_content)
        || entry
            .exposed_to
            .iter()
            .any(|origin| !tool.exposed_to.contains(origin))
}

/// The inner input stays in JavaScript until its own tool's limits are known.
async fn call_any_tool(call: &HostCall) -> ToolResult {
    let is_known = |key: JsValue| key == "name" || key == "input";
    let keys = call.input.dyn_ref::<Object>().map(Object::keys);
    let name = member(&call.input, "name").as_string();
    let name = name.filter(|_| keys.is_some_and(|keys| keys.iter().all(is_known)));
    let name = name.ok_or_else(|| {
        ToolError::invalid_input(
            "Send the tool's name as `name`, and all of its own fields inside `input`.",
        )
    })?;
    let tool = holder(&name).await?;
    run(tool, call, &member(&call.input, "input")).await
}
