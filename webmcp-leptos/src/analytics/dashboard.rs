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
        let percent = part as f64 * 100.0 / self.calls.max(1) as f64;
        if part > 0 && percent < 0.1 {
            return "<0.1%".into();
        }
        format!("{percent:.1}%")
    }
}

fn day_count(report: &Report) -> u64 {
    (report.to - report.from).num_days().max(0) as u64 + 1
}

/// With commas between the thousands.
fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

fn count_of(number: u64, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{} {noun}{plural}", grouped(number))
}

fn duration(ms: u64) -> String {
    match ms {
        0 => "<1 ms".into(),
        1..1000 => format!("{ms} ms"),
        _ => format!("{:.1} s", ms as f64 / 1000.0),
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
    let calls: u64 = report.totals.iter().map(|total| total.calls).sum();
    let days = count_of(day_count(&report), "day");
    let summary = match calls {
        0 => format!(
            "No calls in {days}. Agents' calls and calls over HTTP are counted. \
             The page's own, such as those from the devtools panel, are not."
        ),
        _ => format!("{} in {days}.", count_of(calls, "call")),
    };
    let figures = (calls > 0).then(|| (chart(&report), table(&report)));
    view! { <section class="webmcp-usage"><p>{summary}</p> {figures}</section> }.into_any()
}

fn table(report: &Report) -> impl IntoView + use<> {
    let mut tools = Vec::from_iter(Sum::by(&report.totals, |total| &total.tool));
    tools.sort_by_key(|(_, sum)| Reverse(sum.calls));
    let rows = tools.iter().map(|(tool, sum)| row(tool, sum));
    let headings = ["Tool", "Calls", "Errors", "Declined", "Mean", "Longest"]
        .map(|heading| view! { <th scope="col">{heading}</th> });
    view! {
        <div tabindex="0" role="group" aria-label="Calls per tool">
            <table>
                <thead><tr>{headings}</tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
}

fn row(tool: &str, sum: &Sum) -> impl IntoView + use<> {
    // A long name may wrap, or it would push the figures off a narrow screen.
    let name = tool
        .split_inclusive(['_', '.'])
        .map(|part| view! { {part.to_owned()}<wbr /> });
    let cells = [
        grouped(sum.calls),
        sum.share(sum.errors),
        sum.share(sum.declines),
        duration(sum.total_ms / sum.calls.max(1)),
        duration(sum.max_ms),
    ];
    view! {
        <tr>
            <th scope="row">{name.collect_view()}</th>
            {cells.map(|cell| view! { <td>{cell}</td> })}
        </tr>
    }
}

/// Positions are percentages, so that the bars stretch and the text does not.
fn chart(report: &Report) -> impl IntoView + use<> {
    const TOP: u64 = 24;
    const HEIGHT: u64 = 140;
    let days = Sum::by(&report.totals, |total| total.day);
    let busiest = days.values().map(|sum| sum.calls).max().unwrap_or(0).max(1);
    let peak = format!("Busiest day: {}", count_of(busiest, "call"));
    let width = 100.0 / day_count(report) as f64;
    let bar = |(day, sum): (&chrono::NaiveDate, &Sum)| {
        let left = (*day - report.from).num_days() as f64 * width;
        let height = (sum.calls * HEIGHT / busiest).max(2);
        view! {
            <rect x=format!("{:.2}%", left + width * 0.1) width=format!("{:.2}%", width * 0.8) y=TOP + HEIGHT - height height=height rx="2">
                {leptos::svg::title().child(format!("{day}: {}", count_of(sum.calls, "call")))}
            </rect>
        }
    };
    view! {
        <svg role="img" aria-label=format!("Calls per day. {peak}") width="100%" height="188" fill="currentColor" font-size="12">
            <text y="14">{peak.clone()}</text>
            <line x2="100%" y1=TOP y2=TOP stroke="currentColor" stroke-dasharray="2 4" opacity="0.4" />
            <g class="bars">{days.iter().map(bar).collect_view()}</g>
            <line x2="100%" y1=TOP + HEIGHT y2=TOP + HEIGHT stroke="currentColor" opacity="0.4" />
            <text y="182">{report.from.to_string()}</text>
            <text x="100%" y="182" text-anchor="end">{report.to.to_string()}</text>
        </svg>
    }
}
