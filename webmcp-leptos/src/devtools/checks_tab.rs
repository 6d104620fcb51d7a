use std::collections::{BTreeMap, HashSet};

use leptos::prelude::*;

use super::Log;
use crate::checks::{Finding, check_forms, check_result, check_tools};

const SHOWN: usize = 200;
/// One client is reported to allow ten changes of the tool list per page load.
const REGISTRATIONS: usize = 5;

#[component]
pub(super) fn ChecksTab(log: Log) -> impl IntoView {
    let findings = Memo::new(move |_| {
        let mut findings = check_tools(&log.declared.read());
        let calls = log.calls.read();
        let by_tool: BTreeMap<_, _> = calls
            .iter()
            .rev()
            .filter_map(|(_, call)| Some((call.tool(), check_result(call.tool(), call.result())?)))
            .collect();
        findings.extend(by_tool.into_values());
        let registrations = log.registrations.read();
        let frequent: BTreeMap<_, _> = registrations
            .iter()
            .filter(|(_, count)| **count > REGISTRATIONS)
            .collect();
        findings.extend(frequent.into_iter().map(|(name, count)| {
            let problem = format!(
                "It has been registered {count} times, and some hosts limit changes per page load."
            );
            Finding::new(
                name,
                problem,
                "Keep changing state out of its description and schema, and read it in `run`.",
            )
        }));
        findings.extend(check_forms());
        let mut seen = HashSet::new();
        findings.retain(|finding| seen.insert(finding.clone()));
        findings
    });
    let row = |finding: &Finding| {
        view! { <li><span class="name">{finding.subject.clone()}</span> <p>{finding.problem.clone()}</p> <p class="note">{finding.fix}</p></li> }
    };
    let summary = move || match findings.read().len() {
        0 => "Nothing to report.".into(),
        1 => "1 finding".into(),
        count if count > SHOWN => format!("{count} findings, of which these are the first {SHOWN}"),
        count => format!("{count} findings"),
    };
    view! {
        <div class="detail" tabindex="0" role="group" aria-label="Findings">
            <h2>{summary}</h2>
            <ul class="findings">{move || findings.read().iter().take(SHOWN).map(row).collect_view()}</ul>
        </div>
    }
}
