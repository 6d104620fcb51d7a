//! Where totals are kept.

use std::time::SystemTime;

use chrono::{DateTime, NaiveDate, Utc};
use futures::future::BoxFuture;

use super::data::Total;

/// Why a store failed.
pub type StoreError = Box<dyn std::error::Error + Send + Sync>;

/// Where daily totals are kept. Several servers can share one database through it.
pub trait UsageStore: Send + Sync + 'static {
    /// Adds each total to the row of its day, tool, outcome and client. It must add all of them
    /// durably or none: success is acknowledged, and after an error they are offered again.
    fn add(&self, totals: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>>;

    /// The rows from the day `from` on.
    fn totals(&self, from: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>>;
}

pub(super) fn today() -> NaiveDate {
    DateTime::<Utc>::from(SystemTime::now()).date_naive()
}
