use std::{cmp::Reverse, collections::BTreeMap};

use leptos::prelude::*;

use super::{Report, Total};

#[derive(Default)]
struct Sum {
    calls: u64,
    errors: u64,
    declines: u64,
    total_ms: u64,
    max_ms: u64,
}

impl Sum {
    fn by<'a, K: Ord>(totals: &'a [Total], key: impl Fn(&'a Total) -> K) -> BTreeMap<K, Self> {
        let mut sums = BTreeMap::<K, Self>::new();
        for total in totals {
            let sum = sums.entry(key(total)).or_default();
            sum.calls += total.calls;
            sum.total_ms += total.total_ms;
            sum.max_ms = sum.max_ms.max(total.max_ms);
            match total.outcome.as_str() {
                "ok" => {}
                "declined" => sum.declines += total.calls,
                _ => sum.errors += total.calls,
            }
        }
        sums
    }

    fn share(&self, part: u64) -> String {
        format!("{:.1}%", part as f64 * 100.0 / self.calls.max(1) as f64)
    }
}

fn day_count(report: &Report) -> i64 {
    ((report.to - report.from).num_days() + 1).max(1)
}

fn duration(ms: u64) -> String {
    if ms < 1000 {
        format!("{ms} ms")
    } else {
        format!("{:.1} s", ms as f64 / 1000.0)
    }
}

/// Shows a [`Report`]: calls per day as a chart, and a table of the tools.
///
/// It takes its font and colour from the page, and has the class `webmcp-usage` for more.
#[component]
pub fn UsageDashboard(
    /// From `Collector::report`, through a server function that checks who is asking.
    report: Report,
) -> impl IntoView {
    let mut tools: Vec<_> = Sum::by(&report.totals, |total| &total.tool)
        .into_iter()
        .collect();
    tools.sort_by_key(|(_, sum)| Reverse(sum.calls));
    let calls: u64 = tools.iter().map(|(_, sum)| sum.calls).sum();
    let summary = match (calls, day_count(&report)) {
        (0, days) => format!("No calls in {days} days."),
        (1, days) => format!("1 call in {days} days."),
        (_, days) => format!("{calls} calls in {days} days."),
    };
    let row = |(tool, sum): (&String, Sum)| {
        let cells = [
            sum.calls.to_string(),
            sum.share(sum.errors),
            sum.share(sum.declines),
            duration(sum.total_ms / sum.calls.max(1)),
            duration(sum.max_ms),
        ];
        view! { <tr><th scope="row">{tool.clone()}</th>{cells.map(|cell| view! { <td>{cell}</td> })}</tr> }
    };
    let headings = ["Tool", "Calls", "Errors", "Declined", "Mean", "Longest"]
        .map(|heading| view! { <th scope="col">{heading}</th> });
    let figures = (calls > 0).then(|| {
        view! {
            {chart(&report)}
            <div tabindex="0" role="group" aria-label="Calls per tool">
                <table><thead><tr>{headings}</tr></thead><tbody>{tools.into_iter().map(row).collect_view()}</tbody></table>
            </div>
        }
    });
    view! { <section class="webmcp-usage"><p>{summary}</p> {figures}</section> }.into_any()
}

/// Positions are percentages, so that the bars stretch and the text does not.
fn chart(report: &Report) -> impl IntoView + use<> {
    const TOP: u64 = 24;
    const HEIGHT: u64 = 140;
    let days = Sum::by(&report.totals, |total| total.day);
    let busiest = days.values().map(|sum| sum.calls).max().unwrap_or(0).max(1);
    let width = 100.0 / day_count(report) as f64;
    let bar = |(day, sum): (&chrono::NaiveDate, &Sum)| {
        let (left, height) = (
            (*day - report.from).num_days() as f64 * width,
            (sum.calls * HEIGHT / busiest).max(2),
        );
        view! {
            <rect x=format!("{:.2}%", left + width * 0.1) width=format!("{:.2}%", width * 0.8) y=TOP + HEIGHT - height height=height rx="2">
                {leptos::svg::title().child(format!("{day}: {}", sum.calls))}
            </rect>
        }
    };
    view! {
        <svg role="img" aria-label=format!("Calls per day, at most {busiest}") width="100%" height="188" fill="currentColor" font-size="12">
            <text y="14">{format!("{busiest} a day")}</text>
            <line x2="100%" y1=TOP y2=TOP stroke="currentColor" stroke-dasharray="2 4" opacity="0.4" />
            <g class="bars">{days.iter().map(bar).collect_view()}</g>
            <line x2="100%" y1=TOP + HEIGHT y2=TOP + HEIGHT stroke="currentColor" opacity="0.4" />
            <text y="182">{report.from.to_string()}</text>
            <text x="100%" y="182" text-anchor="end">{report.to.to_string()}</text>
        </svg>
    }
}
