//! First-party figures on how agents use the tools.
//!
//! What is counted: a tool's name, the outcome's code, the duration, and a browser family. Never
//! arguments, results, URLs, addresses, cookies or identifiers. Nothing is sent until the app calls
//! [`use_usage_beacon`], and no figures are served unless the app serves them.

mod beacon;
#[cfg(feature = "axum")]
mod collector;
mod dashboard;
mod data;
#[cfg(feature = "axum")]
mod rate_limit;
#[cfg(feature = "sqlite")]
mod sqlite;
#[cfg(feature = "axum")]
mod store;
#[cfg(feature = "axum")]
mod tally;
#[cfg(feature = "axum")]
mod writer;

#[doc(no_inline)]
pub use chrono::NaiveDate;
#[cfg(feature = "axum")]
#[doc(no_inline)]
pub use futures::future::BoxFuture;

#[cfg(feature = "sqlite")]
pub use self::sqlite::SqliteStore;
pub use self::{
    beacon::use_usage_beacon,
    dashboard::{UsageDashboard, UsageDashboardProps},
    data::{Report, Total},
};
#[cfg(feature = "axum")]
pub use self::{
    collector::Collector,
    store::{StoreError, UsageStore},
};
