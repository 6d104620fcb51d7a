//! The visitor sees what their assistant does, and can stop it from changing anything.

use std::time::Duration;

use leptos::prelude::*;
use webmcp_leptos::{CallStage, Caller, ErrorCode, FinishedCall, OpenCall, prelude::*};

const NOTICE_LASTS: Duration = Duration::from_secs(6);

/// One policy for every tool of every page, forms and `navigate` included.
#[component]
pub fn LookOnlySwitch() -> impl IntoView {
    let look_only = RwSignal::new(false);
    use_tool_middleware(async move |call, next| {
        let is_change = call.caller() == Caller::Agent && !call.annotations().read_only;
        if is_change && look_only.get() {
            let message = "The visitor lets you only look, so the tool did not run.";
            return Err(ToolError::new(ErrorCode::Declined, message));
        }
        next.run().await
    });
    view! {
        <label class="switch">
            <input type="checkbox" bind:checked=look_only />
            "My assistant may only look"
        </label>
    }
}

/// A line about the assistant's latest action. It takes no focus and no clicks.
#[component]
pub fn AssistantNotice() -> impl IntoView {
    let (open_calls, finished) = (use_open_calls(), use_finished_notice());
    let under_way = move || {
        let calls = open_calls.read();
        let latest = calls.iter().rfind(|call| call.caller() == Caller::Agent);
        latest.map(describe_open)
    };
    let notice = move || under_way().or_else(|| finished.get());
    view! {
        // A screen reader announces changes only in a region that was already there.
        <div class="notice" role="log" aria-label="Your assistant">
            {move || notice().map(|text| view! { <p><b>"Assistant: "</b> {text}</p> })}
        </div>
    }
}

/// How the assistant's last call ended, for a few seconds.
fn use_finished_notice() -> RwSignal<Option<String>> {
    let notice = RwSignal::new(None);
    let timer = StoredValue::new(None::<TimeoutHandle>);
    on_tool_call(move |call| {
        if call.caller() != Caller::Agent {
            return;
        }
        notice.set(Some(describe_finished(call)));
        if let Some(earlier) = timer.get_value() {
            earlier.clear();
        }
        timer.set_value(set_timeout_with_handle(move || notice.set(None), NOTICE_LASTS).ok());
    });
    notice
}

fn describe_open(call: &OpenCall) -> String {
    match (call.stage(), call.progress()) {
        (CallStage::Confirming, _) => format!("{} (waiting for you)", in_words(call.tool())),
        (_, Some(progress)) => format!("{progress}…"),
        (_, None) => format!("{}…", in_words(call.tool())),
    }
}

fn describe_finished(call: &FinishedCall) -> String {
    let outcome = match call.result().as_ref().map_err(ToolError::code) {
        Ok(_) => "done",
        Err(ErrorCode::Declined) => "not allowed",
        Err(ErrorCode::Cancelled) => "cancelled",
        Err(_) => "failed",
    };
    format!("{} ({outcome})", in_words(call.tool()))
}

fn in_words(tool: &str) -> String {
    tool.replace('_', " ")
}
