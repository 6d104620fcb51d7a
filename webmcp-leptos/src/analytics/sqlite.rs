use std::{path::Path, sync::Arc, time::Duration};

use chrono::{Days, NaiveDate};
use futures::{future::BoxFuture, lock::Mutex};
use rusqlite::{Connection, TransactionBehavior, params};

use super::{StoreError, Total, UsageStore, collector::today};

/// "WMCP", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x574d_4350;

const QUEUE_LIMIT: Duration = Duration::from_secs(10);

/// The step at index `n` takes a database from version `n` to `n + 1`. Released steps never change.
const MIGRATIONS: [&str; 1] = ["CREATE TABLE totals (
    day TEXT NOT NULL,
    tool TEXT NOT NULL,
    outcome TEXT NOT NULL,
    client TEXT NOT NULL,
    calls INTEGER NOT NULL,
    total_ms INTEGER NOT NULL,
    max_ms INTEGER NOT NULL,
    PRIMARY KEY (day, tool, outcome, client)
) STRICT, WITHOUT ROWID"];

/// Daily totals in one SQLite file. Processes on one machine can share it.
pub struct SqliteStore {
    connection: Arc<Mutex<Connection>>,
    keep_days: u16,
}

impl SqliteStore {
    /// Opens or creates the database. Each write deletes the days that are more than `keep_days` old.
    pub fn open(path: impl AsRef<Path>, keep_days: u16) -> Result<Self, StoreError> {
        let path = path.as_ref();
        let connection = prepare(path).map_err(|cause| {
            format!("cannot open the usage database {}: {cause}", path.display())
        })?;
        Ok(Self {
            connection: Arc::new(Mutex::new(connection)),
            keep_days,
        })
    }

    fn with<T: Send + 'static>(
        &self,
        work: impl FnOnce(&mut Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> BoxFuture<'_, Result<T, StoreError>> {
        Box::pin(async {
            // Waiting on a blocking thread would let a stalled database take all of the app's.
            let turn = tokio::time::timeout(QUEUE_LIMIT, self.connection.clone().lock_owned());
            let mut connection = turn.await.map_err(|_| "the usage database is busy")?;
            Ok(tokio::task::spawn_blocking(move || work(&mut connection)).await??)
        })
    }
}

fn prepare(path: &Path) -> Result<Connection, StoreError> {
    let mut connection = Connection::open(path)?;
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i32>(0));
    if number("PRAGMA application_id")? != APPLICATION_ID
        && number("SELECT count(*) FROM sqlite_schema")? > 0
    {
        return Err("it belongs to another program".into());
    }
    let version = number("PRAGMA user_version")?;
    let steps = MIGRATIONS
        .get(version as usize..)
        .ok_or(format!("it has format {version}, from a newer release"))?;
    steps
        .iter()
        .try_for_each(|step| transaction.execute_batch(step))?;
    transaction.execute_batch(&format!(
        "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {}",
        MIGRATIONS.len()
    ))?;
    transaction.commit()?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    Ok(connection)
}

impl UsageStore for SqliteStore {
    fn add(&self, totals: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>> {
        let oldest = today() - Days::new(self.keep_days.into());
        self.with(move |connection| {
            let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for Total { day, tool, outcome, client, calls, total_ms, max_ms } in totals {
                transaction
                    .prepare_cached(
                        "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET calls = calls + excluded.calls, \
                         total_ms = total_ms + excluded.total_ms, max_ms = max(max_ms, excluded.max_ms)",
                    )?
                    .execute(params![day, tool, outcome, client, calls, total_ms, max_ms])?;
            }
            transaction.execute("DELETE FROM totals WHERE day < ?", [oldest])?;
            transaction.commit()
        })
    }

    fn totals(&self, from: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>> {
        self.with(move |connection| {
            let mut rows = connection.prepare_cached(
                "SELECT day, tool, outcome, client, calls, total_ms, max_ms FROM totals WHERE day >= ?",
            )?;
            let rows = rows.query_map([from], |row| {
                let (day, tool, outcome, client, calls, total_ms, max_ms) = row.try_into()?;
                Ok(Total { day, tool, outcome, client, calls, total_ms, max_ms })
            })?;
            rows.collect()
        })
    }
}
