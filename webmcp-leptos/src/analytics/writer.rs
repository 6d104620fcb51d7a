//! Gets counts into the store, and holds them while it fails.

use std::{
    panic::AssertUnwindSafe,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use futures::FutureExt;

use super::{store::UsageStore, tally::Tally};
use crate::server::isolated;

/// The most rows that wait in memory. A row holds any number of calls.
const MAX_ROWS: usize = 10_000;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(60);

/// What became of some counts.
pub(super) enum Fate {
    Stored,
    /// They wait in memory for the store.
    Queued,
    /// The backlog is full.
    Dropped,
}

pub(super) struct Writer {
    pub(super) store: Box<dyn UsageStore>,
    /// Counts leave only once they are stored. One task writes for as long as there are any.
    backlog: Mutex<Tally>,
}

impl Writer {
    pub(super) fn new(store: impl UsageStore) -> Arc<Self> {
        Arc::new(Self {
            store: Box::new(store),
            backlog: Mutex::default(),
        })
    }

    /// Stores `tally` now, or else queues it.
    pub(super) async fn write(self: Arc<Self>, tally: Tally) -> Fate {
        if tally.is_empty() || self.try_store(&tally).await {
            return Fate::Stored;
        }
        self.queue(tally)
    }

    /// Leaves `tally`, which is not empty, to be stored in the background.
    pub(super) fn queue(self: &Arc<Self>, tally: Tally) -> Fate {
        let mut backlog = self.backlog();
        if backlog.rows_with(&tally) > MAX_ROWS {
            tracing::warn!("WebMCP usage counts were dropped, as too many wait for the store");
            return Fate::Dropped;
        }
        if backlog.is_empty() {
            tokio::spawn(self.clone().drain_backlog());
        }
        backlog.add(tally);
        Fate::Queued
    }

    async fn drain_backlog(self: Arc<Self>) {
        loop {
            let stored = self.store_backlog().await;
            let mut backlog = self.backlog();
            backlog.subtract(&stored);
            if backlog.is_empty() {
                return;
            }
        }
    }

    /// Tries until the store takes a copy of the backlog, and gives that copy.
    async fn store_backlog(&self) -> Tally {
        let mut pause = FIRST_PAUSE;
        loop {
            let waiting = self.backlog().clone();
            if self.try_store(&waiting).await {
                return waiting;
            }
            tokio::time::sleep(pause).await;
            pause = LONGEST_PAUSE.min(pause * 2);
        }
    }

    async fn try_store(&self, tally: &Tally) -> bool {
        // Totals belong to no visitor, so the store gets nobody's context.
        let adding = isolated(|| (), async { self.store.add(tally.totals()).await });
        let outcome = AssertUnwindSafe(adding).catch_unwind().await;
        let outcome = outcome.unwrap_or_else(|_| Err("the store panicked".into()));
        if let Err(cause) = &outcome {
            tracing::error!(%cause, "WebMCP usage counts could not be stored yet");
        }
        outcome.is_ok()
    }

    fn backlog(&self) -> MutexGuard<'_, Tally> {
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
