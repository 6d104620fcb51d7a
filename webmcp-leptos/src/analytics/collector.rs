//! The server's side: receiving batches, and adding them to a store.

use std::{
    collections::{HashMap, HashSet},
    net::{IpAddr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, SystemTime},
};

use axum::{
    Router,
    extract::{ConnectInfo, Request},
    http::StatusCode,
    routing::post,
};
use chrono::{DateTime, Days, NaiveDate, Utc};
use futures::future::BoxFuture;
use tower_http::csrf::CsrfLayer;

use super::data::{Batch, CallEvent, ENDPOINT, MAX_BATCH, Report, Total};
use crate::{FinishedCall, server::isolated};

const MAX_BYTES: usize = 32 * 1024;
/// A longer call is counted as this long, so that a made-up one cannot swamp the averages.
const MAX_MS: u32 = 600_000;
const OUTCOMES: [&str; 7] = [
    "ok",
    "invalid_input",
    "declined",
    "cancelled",
    "unmounted",
    "busy",
    "failed",
];
const CLIENTS: [&str; 4] = ["chromium", "firefox", "safari", "other"];

/// Why a store failed.
pub type StoreError = Box<dyn std::error::Error + Send + Sync>;

/// Where daily totals are kept. Several servers can share one database through it.
pub trait UsageStore: Send + Sync + 'static {
    /// Adds each total to the row of its day, tool, outcome and client: all of them or none, and
    /// durably, as the post is acknowledged when this returns.
    fn add(&self, totals: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>>;

    /// The rows from the day `from` on.
    fn totals(&self, from: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>>;
}

/// Counts calls from pages and over HTTP. Clones share their state.
///
/// ```no_run
/// # #[cfg(feature = "sqlite")]
/// # fn main() -> Result<(), webmcp_leptos::analytics::StoreError> {
/// use webmcp_leptos::analytics::{Collector, SqliteStore};
///
/// let usage = Collector::new(SqliteStore::open("usage.sqlite", 400)?, ["search_products", "add_to_cart"]);
/// let app: axum::Router = usage.router(600);
/// # Ok(())
/// # }
/// # #[cfg(not(feature = "sqlite"))] fn main() {}
/// ```
#[derive(Clone)]
pub struct Collector(Arc<Inner>);

struct Inner {
    store: Box<dyn UsageStore>,
    tools: HashSet<String>,
    /// Calls over HTTP that wait for the store. `Some` while a task is writing.
    backlog: Mutex<Option<Tally>>,
}

#[derive(Default)]
struct Tally(HashMap<(NaiveDate, String, String, String), Total>);

impl Tally {
    fn count(&mut self, client: &str, CallEvent { tool, outcome, ms }: CallEvent) {
        let (day, ms) = (today(), u64::from(ms.min(MAX_MS)));
        let key = (day, tool.clone(), outcome.clone(), client.into());
        let total = self.0.entry(key).or_insert_with(|| Total {
            day,
            tool,
            outcome,
            client: client.into(),
            calls: 0,
            total_ms: 0,
            max_ms: 0,
        });
        (total.calls, total.total_ms, total.max_ms) =
            (total.calls + 1, total.total_ms + ms, total.max_ms.max(ms));
    }
}

pub(super) fn today() -> NaiveDate {
    DateTime::<Utc>::from(SystemTime::now()).date_naive()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Collector {
    /// Only calls of the named `tools` are counted.
    pub fn new(store: impl UsageStore, tools: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(Arc::new(Inner {
            store: Box::new(store),
            tools: tools.into_iter().map(Into::into).collect(),
            backlog: Mutex::default(),
        }))
    }

    /// The route `POST /webmcp-event`, to `merge` into the app's. It serves no figures.
    ///
    /// `posts_per_minute` is per address if the server has `ConnectInfo<SocketAddr>`, and otherwise,
    /// as behind a proxy, for everyone together. Addresses are kept in memory, for that minute only.
    pub fn router<S: Clone + Send + Sync + 'static>(&self, posts_per_minute: u32) -> Router<S> {
        let (collector, window) = (self.clone(), Window::default());
        let receive = async move |request: Request| {
            let address = request
                .extensions()
                .get::<ConnectInfo<SocketAddr>>()
                .map(|peer| peer.ip());
            if window.count(address) > posts_per_minute {
                return StatusCode::TOO_MANY_REQUESTS;
            }
            collector.receive(request).await
        };
        Router::new().route(ENDPOINT, post(receive).layer(CsrfLayer::new()))
    }

    async fn receive(&self, request: Request) -> StatusCode {
        let body = match tokio::time::timeout(
            Duration::from_secs(10),
            axum::body::to_bytes(request.into_body(), MAX_BYTES),
        )
        .await
        {
            Ok(Ok(body)) => body,
            Ok(Err(_)) => return StatusCode::PAYLOAD_TOO_LARGE,
            Err(_) => return StatusCode::REQUEST_TIMEOUT,
        };
        let Ok(Batch { client, calls }) = serde_json::from_slice(&body) else {
            return StatusCode::BAD_REQUEST;
        };
        if calls.len() > MAX_BATCH
            || !CLIENTS.contains(&&*client)
            || !calls.iter().all(|call| OUTCOMES.contains(&&*call.outcome))
        {
            return StatusCode::BAD_REQUEST;
        }
        // One tool that the app forgot to name must not cost the counts of the others.
        let mut tally = Tally::default();
        calls
            .into_iter()
            .filter(|call| self.0.tools.contains(&call.tool))
            .for_each(|call| tally.count(&client, call));
        if self.save(tally).await {
            StatusCode::NO_CONTENT
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        }
    }

    async fn save(&self, tally: Tally) -> bool {
        if tally.0.is_empty() {
            return true;
        }
        // Totals belong to no visitor, so the store gets nobody's context.
        let saved =
            isolated(async { self.0.store.add(tally.0.into_values().collect()).await }).await;
        saved
            .inspect_err(|cause| {
                leptos::logging::error!("WebMCP usage figures could not be stored: {cause}")
            })
            .is_ok()
    }

    /// An observer for [`ToolRouter::on_call`](crate::server::ToolRouter::on_call). A call never waits
    /// for the store, and never fails with it.
    pub fn observer(&self) -> impl Fn(&FinishedCall) + Send + Sync + use<> {
        let collector = self.clone();
        move |call| {
            if !collector.0.tools.contains(call.tool()) {
                return;
            }
            let mut backlog = lock(&collector.0.backlog);
            if backlog.is_none() {
                tokio::spawn(collector.clone().write_backlog());
            }
            backlog
                .get_or_insert_default()
                .count("http", CallEvent::of(call));
        }
    }

    /// What arrives during one write is added up, and goes into the next.
    async fn write_backlog(self) {
        loop {
            let tally = {
                let mut backlog = lock(&self.0.backlog);
                let Some(tally) = backlog.take().filter(|tally| !tally.0.is_empty()) else {
                    return;
                };
                *backlog = Some(Tally::default());
                tally
            };
            // In a task of its own, so that a store that panics does not end the counting.
            let collector = self.clone();
            _ = tokio::spawn(async move { collector.save(tally).await }).await;
        }
    }

    /// The last `days` days, today included. Serve it only behind the app's own authentication.
    pub async fn report(&self, days: u16) -> Result<Report, StoreError> {
        let to = today();
        let from = to - Days::new(days.saturating_sub(1).into());
        Ok(Report {
            from,
            to,
            totals: self.0.store.totals(from).await?,
        })
    }
}

/// The posts of the current minute.
#[derive(Clone, Default)]
struct Window(Arc<Mutex<HashMap<Option<IpAddr>, u32>>>);

impl Window {
    const MAX_ADDRESSES: usize = 100_000;

    fn count(&self, address: Option<IpAddr>) -> u32 {
        let mut posts = lock(&self.0);
        if posts.is_empty() {
            let (window, minute) = (self.clone(), tokio::time::sleep(Duration::from_secs(60)));
            tokio::spawn(async move {
                minute.await;
                *lock(&window.0) = HashMap::new();
            });
        }
        let address = address.filter(|address| {
            posts.len() < Self::MAX_ADDRESSES || posts.contains_key(&Some(*address))
        });
        let count = posts.entry(address).or_default();
        *count = count.saturating_add(1);
        *count
    }
}
