use std::collections::{BTreeMap, HashSet};

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlFormElement};

use super::{budget::BudgetMeters, log::Log};
use crate::{
    checks::{Finding, check_form, check_result, check_tools},
    forms,
};

const SHOWN: usize = 200;

#[component]
pub(super) fn ChecksTab(log: Log) -> impl IntoView {
    let report = move || {
        let findings = findings(log);
        let summary = summary(findings.len());
        let rows = findings.into_iter().take(SHOWN);
        let rows = rows.map(|(finding, form)| view! { <FindingRow finding form /> });
        view! {
            <h2>{summary}</h2>
            <ul class="findings">{rows.collect_view()}</ul>
        }
    };
    view! {
        <div class="detail" tabindex="0" role="group" aria-label="Findings">
            <BudgetMeters spending=log.spending />
            {report}
        </div>
    }
}

/// Each finding once, with the form that it is about.
fn findings(log: Log) -> Vec<(Finding, Option<HtmlFormElement>)> {
    let mut of_forms = Vec::new();
    for form in forms::in_document() {
        let found = check_form(&form).into_iter();
        of_forms.extend(found.map(|finding| (finding, Some(form.clone()))));
    }
    let mut others = check_tools(&log.declared.read());
    others.extend(long_results(log));
    others.extend(log.spending.read().findings());
    let mut seen: HashSet<_> = of_forms
        .iter()
        .map(|(finding, _)| finding.clone())
        .collect();
    others.retain(|finding| seen.insert(finding.clone()));
    let others = others.into_iter().map(|finding| (finding, None));
    others.chain(of_forms).collect()
}

/// The latest of each tool.
fn long_results(log: Log) -> Vec<Finding> {
    let calls = log.finished.read();
    let findings = calls
        .values()
        .filter_map(|call| check_result(call.tool(), call.result()));
    let by_tool: BTreeMap<_, _> = findings
        .map(|found| (found.subject.clone(), found))
        .collect();
    by_tool.into_values().collect()
}

fn summary(count: usize) -> String {
    match count {
        0 => "Nothing to report.".into(),
        1 => "1 finding".into(),
        2..=SHOWN => format!("{count} findings"),
        _ => format!("{count} findings, of which these are the first {SHOWN}"),
    }
}

#[component]
fn FindingRow(finding: Finding, form: Option<HtmlFormElement>) -> impl IntoView {
    let button = |form: HtmlFormElement| {
        view! { <button class="push" on:click=move |_| point_at(&form)>"Show the form"</button> }
    };
    view! {
        <li>
            <div class="heading"><span class="name">{finding.subject}</span> {form.map(button)}</div>
            <p>{finding.problem}</p>
            <p class="note">{finding.fix}</p>
        </li>
    }
}

#[wasm_bindgen]
extern "C" {
    /// web-sys has `animate` only behind a compiler flag.
    type Animatable;

    #[wasm_bindgen(method, catch)]
    fn animate(this: &Animatable, frames: &JsValue, milliseconds: u32) -> Result<(), JsValue>;
}

/// Scrolls to `element` and outlines it for a while. An animation leaves its attributes alone.
fn point_at(element: &Element) {
    const OUTLINE: &str = r#"{ "outline": ["4px solid #e0a11b", "4px solid #e0a11b"] }"#;
    element.scroll_into_view();
    let frames = js_sys::JSON::parse(OUTLINE).unwrap_or_default();
    _ = element.unchecked_ref::<Animatable>().animate(&frames, 3000);
}
