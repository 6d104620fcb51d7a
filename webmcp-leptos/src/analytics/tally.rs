//! Calls, added up in memory.

use std::collections::HashMap;

use chrono::NaiveDate;

use super::{
    data::{CallEvent, Total},
    store::today,
};

/// A longer call is counted as this long, so that a made-up one cannot swamp the averages.
const MAX_MS: u32 = 600_000;

#[derive(Clone, Default)]
pub(super) struct Tally(HashMap<Row, Counts>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    day: NaiveDate,
    tool: String,
    outcome: String,
    client: String,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    calls: u64,
    total_ms: u64,
    max_ms: u64,
}

impl Tally {
    /// Today's `calls` from one kind of client.
    pub(super) fn of(client: &str, calls: impl IntoIterator<Item = CallEvent>) -> Self {
        let day = today();
        let mut tally = Self::default();
        for call in calls {
            let ms = u64::from(call.ms.min(MAX_MS));
            let row = Row {
                day,
                tool: call.tool,
                outcome: call.outcome,
                client: client.into(),
            };
            let counts = Counts {
                calls: 1,
                total_ms: ms,
                max_ms: ms,
            };
            tally.add_to_row(row, counts);
        }
        tally
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many rows there would be after adding `other`.
    pub(super) fn rows_with(&self, other: &Self) -> usize {
        let new_rows = other.0.keys().filter(|row| !self.0.contains_key(row));
        self.0.len() + new_rows.count()
    }

    pub(super) fn add(&mut self, other: Self) {
        for (row, counts) in other.0 {
            self.add_to_row(row, counts);
        }
    }

    fn add_to_row(&mut self, row: Row, more: Counts) {
        let counts = self.0.entry(row).or_default();
        counts.calls += more.calls;
        counts.total_ms += more.total_ms;
        counts.max_ms = counts.max_ms.max(more.max_ms);
    }

    /// Leaves what was added since the copy `earlier` was made. A row's longest call stays, as
    /// storing that twice changes nothing.
    pub(super) fn subtract(&mut self, earlier: &Self) {
        self.0.retain(|row, counts| {
            let before = earlier.0.get(row).copied().unwrap_or_default();
            counts.calls -= before.calls;
            counts.total_ms -= before.total_ms;
            counts.calls > 0
        });
    }

    pub(super) fn totals(&self) -> Vec<Total> {
        let total = |(row, counts): (&Row, &Counts)| Total {
            day: row.day,
            tool: row.tool.clone(),
            outcome: row.outcome.clone(),
            client: row.client.clone(),
            calls: counts.calls,
            total_ms: counts.total_ms,
            max_ms: counts.max_ms,
        };
        self.0.iter().map(total).collect()
    }
}
