//! What this visit would have cost a host with caps, whichever host there is.

use std::collections::BTreeMap;

use leptos::prelude::*;

use crate::{
    HostLimits, RegisteredTool, checks::Finding, host::Budget, page::rest, platform::spawn,
};

/// A tool that is redefined this often has spent half of the default budget.
const REDEFINITIONS: usize = 5;

#[derive(Default)]
pub(super) struct Spending {
    /// The list when the page was last at rest, by name.
    listed: BTreeMap<String, Entry>,
    changes: usize,
}

#[derive(PartialEq)]
struct Entry {
    json: String,
    /// How often it has changed while it stayed on the list.
    redefinitions: usize,
}

struct Cap {
    label: &'static str,
    used: usize,
    limit: usize,
    fix: &'static str,
}

impl Spending {
    /// Looks at `offered` whenever the page comes to rest, as such a host is told of it only then.
    pub(super) fn follow(offered: Signal<Vec<RegisteredTool>>) -> ReadSignal<Self> {
        let (spending, set_spending) = signal(Self::default());
        let is_waiting = StoredValue::new(false);
        Effect::new(move || {
            offered.track();
            if is_waiting.get_value() {
                return;
            }
            is_waiting.set_value(true);
            spawn(Box::pin(async move {
                rest::come_to_rest().await;
                is_waiting.try_set_value(false);
                if let Some(tools) = offered.try_get() {
                    set_spending.update(|spending| spending.record(&tools));
                }
            }));
        });
        spending
    }

    fn record(&mut self, tools: &[RegisteredTool]) {
        let entry = |tool: &RegisteredTool| {
            let json = serde_json::to_string(tool).unwrap_or_default();
            let before = self.listed.get(tool.name());
            let redefinitions =
                before.map_or(0, |old| old.redefinitions + usize::from(old.json != json));
            (
                tool.name().to_owned(),
                Entry {
                    json,
                    redefinitions,
                },
            )
        };
        let listed = tools.iter().map(entry).collect();
        self.changes += usize::from(listed != self.listed);
        self.listed = listed;
    }

    fn caps(&self) -> [Cap; 3] {
        let limits = HostLimits::of_page();
        let bytes = |entry: &Entry| entry.json.len() + Budget::OVERHEAD;
        [
            Cap {
                label: "Tools",
                used: self.listed.len(),
                limit: limits.tools,
                fix: "Declare tools in the routes that need them, or merge similar ones.",
            },
            Cap {
                label: "Bytes",
                used: self.listed.values().map(bytes).sum(),
                limit: limits.bytes,
                fix: "Shorten descriptions and schemas, or offer fewer tools at a time.",
            },
            Cap {
                label: "Changes",
                used: self.changes,
                limit: limits.changes,
                fix: "Declare the tools that matter most above the routes, so that they stay listed.",
            },
        ]
    }

    pub(super) fn findings(&self) -> Vec<Finding> {
        let passed = self.caps().into_iter().filter(|cap| cap.used > cap.limit);
        let of_page = passed.map(
            |Cap {
                 label,
                 used,
                 limit,
                 fix,
             }| {
                let problem = format!(
                    "Its list has come to {used} {}, and a host with caps takes {limit}. \
                 Agents there reach what is not listed through call_page_tool.",
                    label.to_lowercase()
                );
                Finding::new("The page", problem, fix)
            },
        );
        let restless = self.listed.iter();
        let restless = restless.filter(|(_, entry)| entry.redefinitions >= REDEFINITIONS);
        let of_tools = restless.map(|(name, Entry { redefinitions, .. })| {
            Finding::new(
                name,
                format!("Its definition has changed {redefinitions} times, each a change of the list."),
                "Keep changing state out of its description and schema, and read it in the handler.",
            )
        });
        of_page.chain(of_tools).collect()
    }
}

#[component]
pub(super) fn BudgetMeters(spending: ReadSignal<Spending>) -> impl IntoView {
    let meter = |Cap {
                     label, used, limit, ..
                 }| {
        view! {
            <li class:error={used > limit}>
                {format!("{label}: {used} of {limit}")}
                <meter aria-hidden="true" max=limit value=used></meter>
            </li>
        }
    };
    view! {
        <h2>"Budget"</h2>
        <p class="note">"What this page load would cost a host with caps, such as ChatGPT's browser."</p>
        <ul class="budget" aria-label="Budget">{move || spending.read().caps().map(meter)}</ul>
    }
}
