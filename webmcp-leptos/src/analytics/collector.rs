//! The server's side: receiving batches, and counting calls over HTTP.

use std::{collections::HashSet, fmt, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    body::Body,
    extract::{ConnectInfo, Request},
    http::StatusCode,
    routing::post,
};
use chrono::Days;
use strum::VariantArray;
use tower_http::csrf::CsrfLayer;

use super::{
    data::{Batch, CallEvent, ENDPOINT, MAX_BATCH, Report},
    rate_limit::RateLimit,
    store::{StoreError, UsageStore, today},
    tally::Tally,
    writer::{Fate, Writer},
};
use crate::{ErrorCode, FinishedCall};

const MAX_BYTES: usize = 32 * 1024;
const READ_LIMIT: Duration = Duration::from_secs(10);
const CLIENTS: [&str; 4] = ["chromium", "firefox", "safari", "other"];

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
pub struct Collector {
    writer: Arc<Writer>,
    tools: Arc<HashSet<String>>,
}

impl fmt::Debug for Collector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Collector")
            .field("tools", &self.tools)
            .finish_non_exhaustive()
    }
}

impl Collector {
    /// Only calls of the named `tools` are counted.
    pub fn new(store: impl UsageStore, tools: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            writer: Writer::new(store),
            tools: Arc::new(tools.into_iter().map(Into::into).collect()),
        }
    }

    /// The route `POST /webmcp-event`, to `merge` into the app's. It serves no figures.
    ///
    /// `posts_per_minute` is per address if the server has `ConnectInfo<SocketAddr>`, and otherwise,
    /// as behind a proxy, for everyone together. Addresses are kept in memory, for that minute only.
    pub fn router<S: Clone + Send + Sync + 'static>(&self, posts_per_minute: u32) -> Router<S> {
        let collector = self.clone();
        let limit = RateLimit::new(posts_per_minute);
        let receive = async move |request: Request| {
            let peer = request.extensions().get::<ConnectInfo<SocketAddr>>();
            if !limit.admits(peer.map(|peer| peer.ip())) {
                return Err(StatusCode::TOO_MANY_REQUESTS);
            }
            let batch = read_batch(request.into_body()).await?;
            Ok(collector.count(batch).await)
        };
        Router::new().route(ENDPOINT, post(receive).layer(CsrfLayer::new()))
    }

    async fn count(&self, Batch { client, mut calls }: Batch) -> StatusCode {
        // One tool that the app forgot to name must not cost the counts of the others.
        calls.retain(|call| self.tools.contains(&call.tool));
        let writing = self.writer.clone().write(Tally::of(&client, calls));
        // In a task of its own, because a page that is closing does not wait for the answer.
        match tokio::spawn(writing).await {
            Ok(Fate::Stored) => StatusCode::NO_CONTENT,
            Ok(Fate::Queued) => StatusCode::ACCEPTED,
            Ok(Fate::Dropped) | Err(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    /// An observer for [`ToolRouter::on_call`](crate::server::ToolRouter::on_call). A call never waits
    /// for the store, and never fails with it.
    pub fn observer(&self) -> impl Fn(&FinishedCall) + Send + Sync + use<> {
        let Self { writer, tools } = self.clone();
        move |call| {
            if tools.contains(call.tool()) {
                writer.queue(Tally::of("http", [CallEvent::of(call)]));
            }
        }
    }

    /// The last `days` days, today included. Serve it only behind the app's own authentication.
    pub async fn report(&self, days: u16) -> Result<Report, StoreError> {
        let to = today();
        let from = to - Days::new(days.saturating_sub(1).into());
        let totals = self.writer.store.totals(from).await?;
        Ok(Report { from, to, totals })
    }
}

async fn read_batch(body: Body) -> Result<Batch, StatusCode> {
    let bytes = tokio::time::timeout(READ_LIMIT, axum::body::to_bytes(body, MAX_BYTES))
        .await
        .map_err(|_| StatusCode::REQUEST_TIMEOUT)?
        .map_err(|_| StatusCode::PAYLOAD_TOO_LARGE)?;
    let batch = serde_json::from_slice(&bytes).ok();
    batch.filter(is_valid).ok_or(StatusCode::BAD_REQUEST)
}

/// Only known words are stored, so that a post cannot put text of its own in the figures.
fn is_valid(batch: &Batch) -> bool {
    batch.calls.len() <= MAX_BATCH
        && CLIENTS.contains(&batch.client.as_str())
        && batch.calls.iter().all(|call| is_outcome(&call.outcome))
}

fn is_outcome(word: &str) -> bool {
    word == "ok" || ErrorCode::VARIANTS.iter().any(|code| code.as_str() == word)
}
