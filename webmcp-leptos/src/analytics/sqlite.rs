use std::{
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use chrono::{Days, NaiveDate};
use futures::{future::BoxFuture, lock::Mutex};
use rusqlite::{Connection, ErrorCode, TransactionBehavior, params};

use super::{
    data::Total,
    store::{StoreError, UsageStore, today},
};

/// "WMCP", so that another program's database is never taken for ours.
const APPLICATION_ID: i32 = 0x574d_4350;

/// How long to wait for a database that others are using.
const WAIT_LIMIT: Duration = Duration::from_secs(10);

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

const ADD_TOTAL: &str = "INSERT INTO totals VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET
    calls = calls + excluded.calls,
    total_ms = total_ms + excluded.total_ms,
    max_ms = max(max_ms, excluded.max_ms)";

const TOTALS_SINCE: &str =
    "SELECT day, tool, outcome, client, calls, total_ms, max_ms FROM totals WHERE day >= ?";

/// Daily totals in one SQLite file. Processes on one machine can share it.
#[derive(Debug)]
pub struct SqliteStore {
    connection: Arc<Mutex<Connection>>,
    keep_days: u16,
}

impl SqliteStore {
    /// Opens or creates the database. Each write deletes the days that are more than `keep_days` old.
    pub fn open(path: impl AsRef<Path>, keep_days: u16) -> Result<Self, StoreError> {
        let path = path.as_ref();
        let connection = connect_when_free(path).map_err(|cause| {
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
            let turn = tokio::time::timeout(WAIT_LIMIT, self.connection.clone().lock_owned());
            let mut connection = turn.await.map_err(|_| "the usage database is busy")?;
            Ok(tokio::task::spawn_blocking(move || work(&mut connection)).await??)
        })
    }
}

/// SQLite does not wait for a lock where that could deadlock, as when several servers set up one
/// new file. It fails all but one of them, and those must start again.
fn connect_when_free(path: &Path) -> Result<Connection, StoreError> {
    let deadline = Instant::now() + WAIT_LIMIT;
    loop {
        match connect(path) {
            Err(cause) if is_busy(&cause) && Instant::now() < deadline => {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}

fn is_busy(cause: &StoreError) -> bool {
    let code = cause
        .downcast_ref()
        .and_then(rusqlite::Error::sqlite_error_code);
    code == Some(ErrorCode::DatabaseBusy)
}

fn connect(path: &Path) -> Result<Connection, StoreError> {
    let mut connection = Connection::open(path)?;
    migrate(&mut connection)?;
    connection.pragma_update(None, "journal_mode", "WAL")?;
    Ok(connection)
}

/// A database that is up to date is only read, so it opens even while nothing can be written.
fn migrate(connection: &mut Connection) -> Result<(), StoreError> {
    let transaction = connection.transaction()?;
    let number = |query| transaction.query_row(query, [], |row| row.get::<_, i32>(0));
    let is_ours = number("PRAGMA application_id")? == APPLICATION_ID;
    if !is_ours && number("SELECT count(*) FROM sqlite_schema")? > 0 {
        return Err("it belongs to another program".into());
    }
    let version = number("PRAGMA user_version")?;
    let steps = MIGRATIONS
        .get(version as usize..)
        .ok_or(format!("it has format {version}, from a newer release"))?;
    if steps.is_empty() {
        return Ok(());
    }
    for step in steps {
        transaction.execute_batch(step)?;
    }
    transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
    transaction.pragma_update(None, "user_version", MIGRATIONS.len())?;
    Ok(transaction.commit()?)
}

impl UsageStore for SqliteStore {
    fn add(&self, totals: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>> {
        let oldest = today() - Days::new(self.keep_days.into());
        self.with(move |connection| {
            let transaction =
                connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
            for total in totals {
                add_total(&transaction, &total)?;
            }
            transaction.execute("DELETE FROM totals WHERE day < ?", [oldest])?;
            transaction.commit()
        })
    }

    fn totals(&self, from: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>> {
        self.with(move |connection| {
            let mut query = connection.prepare_cached(TOTALS_SINCE)?;
            query.query_map([from], read_total)?.collect()
        })
    }
}

fn add_total(connection: &Connection, total: &Total) -> rusqlite::Result<usize> {
    connection.prepare_cached(ADD_TOTAL)?.execute(params![
        total.day,
        total.tool,
        total.outcome,
        total.client,
        total.calls,
        total.total_ms,
        total.max_ms,
    ])
}

fn read_total(row: &rusqlite::Row) -> rusqlite::Result<Total> {
    let (day, tool, outcome, client, calls, total_ms, max_ms) = row.try_into()?;
    Ok(Total {
        day,
        tool,
        outcome,
        client,
        calls,
        total_ms,
        max_ms,
    })
}
