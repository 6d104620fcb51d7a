use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::FinishedCall;

pub(super) const ENDPOINT: &str = "/webmcp-event";
/// A full batch stays well below the 64 kB that a closing page may still send.
pub(super) const MAX_BATCH: usize = 100;

/// What a page posts.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Batch {
    pub(super) client: String,
    pub(super) calls: Vec<CallEvent>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CallEvent {
    pub(super) tool: String,
    pub(super) outcome: String,
    pub(super) ms: u32,
}

impl CallEvent {
    pub(super) fn of(call: &FinishedCall) -> Self {
        Self {
            tool: call.tool().into(),
            outcome: call.outcome().into(),
            ms: (call.duration().as_secs_f64() * 1000.0).round() as u32,
        }
    }
}

/// The calls of one day, tool, outcome and client.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Total {
    /// In UTC.
    pub day: NaiveDate,
    /// The tool's name.
    pub tool: String,
    /// `ok`, or an error's code.
    pub outcome: String,
    /// `chromium`, `firefox`, `safari`, `other`, or `http` for the HTTP router.
    pub client: String,
    /// How many.
    pub calls: u64,
    /// Their durations, added up.
    pub total_ms: u64,
    /// The longest of them.
    pub max_ms: u64,
}

/// The totals of a range of days.
#[derive(Clone, Debug, Deserialize, PartialEq, Eq, Serialize)]
pub struct Report {
    /// The first day.
    pub from: NaiveDate,
    /// The last day.
    pub to: NaiveDate,
    /// In no particular order.
    pub totals: Vec<Total>,
}
