use std::{
    path::Path,
    sync::{
        Arc, Barrier, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::Router;
use chrono::{Days, NaiveDate};
use futures::future::BoxFuture;
use leptos::prelude::*;
use serde_json::json;
use strum::VariantArray;
use webmcp_leptos::{
    ErrorCode, SharedTool,
    analytics::{Collector, Report, SqliteStore, StoreError, Total, UsageDashboard, UsageStore},
    server::ToolRouter,
};

use crate::http::send;

const POST: &str = "POST /webmcp-event";

fn batch(tools: &[&str], outcome: &str) -> String {
    let calls: Vec<_> = tools
        .iter()
        .zip(1..)
        .map(|(tool, ms)| json!({ "tool": tool, "outcome": outcome, "ms": ms }))
        .collect();
    json!({ "client": "safari", "calls": calls }).to_string()
}

fn collector(path: impl AsRef<Path>) -> Collector {
    Collector::new(SqliteStore::open(path, 30).unwrap(), ["a"])
}

async fn counts(usage: &Collector) -> Vec<(String, u64, u64, u64)> {
    usage
        .report(2)
        .await
        .unwrap()
        .totals
        .into_iter()
        .map(|total| (total.tool, total.calls, total.total_ms, total.max_ms))
        .collect()
}

fn total(day: NaiveDate) -> Total {
    Total {
        day,
        tool: "a".into(),
        outcome: "declined".into(),
        client: "firefox".into(),
        calls: 3,
        total_ms: 4500,
        max_ms: 2000,
    }
}

#[tokio::test]
async fn only_declared_tools_in_well_formed_same_site_posts_are_counted() {
    let usage = collector(":memory:");
    let app: Router = usage.router(100);
    for (header, body, status) in [
        (None, batch(&["a", "<made up>", "a"], "ok"), 204),
        (None, batch(&["a"], "private text"), 400),
        (
            None,
            batch(&["a"], "ok").replace("safari", "Mozilla/5.0"),
            400,
        ),
        (
            None,
            batch(&["a"], "ok").replace("\"ms\"", "\"url\":\"/\",\"ms\""),
            400,
        ),
        (None, batch(&["a"; 101], "ok"), 400),
        (None, " ".repeat(40_000), 413),
        (
            Some(("sec-fetch-site", "cross-site")),
            batch(&["a"], "ok"),
            403,
        ),
    ] {
        assert_eq!(
            send(&app, POST, header.as_slice(), body).await.status,
            status
        );
    }
    assert_eq!(send(&app, "GET /webmcp-event", &[], "").await.status, 405);
    assert_eq!(counts(&usage).await, [("a".into(), 2, 4, 3)]);
}

#[tokio::test]
async fn posts_are_limited_per_address_and_minute() {
    let app: Router = collector(":memory:").router(2);
    let from = |last: u8| {
        app.clone()
            .layer(axum::Extension(axum::extract::ConnectInfo(
                std::net::SocketAddr::from(([127, 0, 0, last], 1)),
            )))
    };
    let mut statuses = Vec::new();
    for last in [1, 1, 1, 2] {
        statuses.push(
            send(&from(last), POST, &[], batch(&["a"], "ok"))
                .await
                .status,
        );
    }
    assert_eq!(statuses, [204, 204, 429, 204]);
    tokio::time::pause();
    tokio::time::sleep(Duration::from_secs(61)).await;
    assert_eq!(
        send(&from(1), POST, &[], batch(&["a"], "ok")).await.status,
        204
    );
}

#[test]
fn a_stalled_database_takes_one_blocking_thread_however_many_posts_wait() {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .max_blocking_threads(2)
        .build()
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let app: Router = collector(folder.path().join("db")).router(100);
    let other_process = rusqlite::Connection::open(folder.path().join("db")).unwrap();
    other_process.execute_batch("BEGIN IMMEDIATE").unwrap();
    let posts =
        futures::future::join_all((0..5).map(|_| send(&app, POST, &[], batch(&["a"], "ok"))));
    // Only a thread that is still free can end the stall.
    let unlock = async {
        tokio::task::spawn_blocking(move || drop(other_process))
            .await
            .unwrap()
    };
    let (replies, ()) = runtime.block_on(futures::future::join(posts, unlock));
    assert!(replies.iter().all(|reply| reply.status == 204));
}

#[tokio::test(flavor = "multi_thread")]
async fn two_servers_share_one_database_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let servers = [
        collector(folder.path().join("db")),
        collector(folder.path().join("db")),
    ];
    let apps: [Router; 2] = servers.each_ref().map(|usage| usage.router(1000));
    let replies = futures::future::join_all(
        (0..60).map(|n| send(&apps[n % 2], POST, &[], batch(&["a"], "ok"))),
    )
    .await;
    assert!(replies.iter().all(|reply| reply.status == 204));
    assert_eq!(
        counts(&servers[0])
            .await
            .iter()
            .map(|(_, calls, ..)| calls)
            .sum::<u64>(),
        60
    );
}

/// A store that takes a second for each write, and fails until it is mended.
#[derive(Clone, Default)]
struct Flaky {
    is_mended: Arc<AtomicBool>,
    panics: bool,
    rows: Arc<Mutex<Vec<Total>>>,
}

impl Flaky {
    fn mend(&self) {
        self.is_mended.store(true, Ordering::SeqCst);
    }

    fn calls(&self) -> u64 {
        self.rows.lock().unwrap().iter().map(|row| row.calls).sum()
    }
}

impl UsageStore for Flaky {
    fn add(&self, totals: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>> {
        Box::pin(async {
            tokio::time::sleep(Duration::from_secs(1)).await;
            if !self.is_mended.load(Ordering::SeqCst) {
                assert!(!self.panics, "the store is broken");
                return Err("the disk is full".into());
            }
            self.rows.lock().unwrap().extend(totals);
            Ok(())
        })
    }

    fn totals(&self, _: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>> {
        Box::pin(async { Ok(self.rows.lock().unwrap().clone()) })
    }
}

async fn let_minutes_pass() {
    tokio::time::sleep(Duration::from_secs(300)).await;
}

#[tokio::test(start_paused = true)]
async fn counts_wait_for_a_failing_store_and_arrive_exactly_once() {
    for panics in [false, true] {
        let store = Flaky {
            panics,
            ..Flaky::default()
        };
        let usage = Collector::new(store.clone(), ["a"]);
        let tools = ToolRouter::new("/t", [SharedTool::new("a", "d", || "fine")]).unwrap();
        let tools = tools.on_call(usage.observer());
        let app: Router = tools.into_router().merge(usage.router(10));
        assert_eq!(send(&app, POST, &[], batch(&["a"], "ok")).await.status, 202);
        // The store recovers halfway, so calls also arrive during writes that succeed.
        for call in 0..100 {
            assert_eq!(send(&app, "POST /t/a", &[], "").await.body, "fine");
            tokio::time::sleep(Duration::from_millis(400)).await;
            if call == 50 {
                assert_eq!(store.calls(), 0);
                store.mend();
            }
        }
        let_minutes_pass().await;
        assert_eq!(store.calls(), 101);
    }
}

#[tokio::test(start_paused = true)]
async fn a_full_backlog_refuses_new_rows_and_keeps_those_that_it_accepted() {
    let names: Vec<_> = (0..10_001).map(|number| format!("t{number}")).collect();
    let names: Vec<_> = names.iter().map(String::as_str).collect();
    let store = Flaky::default();
    let app: Router = Collector::new(store.clone(), names.clone()).router(1000);
    let post = async |tools| send(&app, POST, &[], batch(tools, "ok")).await.status;
    for hundred in names[..10_000].chunks(100) {
        assert_eq!(post(hundred).await, 202);
    }
    assert_eq!(post(&names[10_000..]).await, 503);
    assert_eq!(post(&names[..1]).await, 202);
    store.mend();
    let_minutes_pass().await;
    assert_eq!(store.calls(), 10_001);
}

#[tokio::test(start_paused = true)]
async fn a_post_is_counted_even_if_its_page_does_not_wait() {
    let store = Flaky::default();
    store.mend();
    let app: Router = Collector::new(store.clone(), ["a"]).router(10);
    let posting = send(&app, POST, &[], batch(&["a"], "ok"));
    assert!(
        tokio::time::timeout(Duration::from_millis(100), posting)
            .await
            .is_err()
    );
    let_minutes_pass().await;
    assert_eq!(store.calls(), 1);
}

#[tokio::test]
async fn every_error_code_is_an_outcome() {
    let app: Router = collector(":memory:").router(100);
    for code in ErrorCode::VARIANTS {
        let reply = send(&app, POST, &[], batch(&["a"], code.as_str())).await;
        assert_eq!(reply.status, 204, "{code:?}");
    }
}

#[test]
fn servers_that_create_one_database_together_all_start() {
    for _ in 0..40 {
        let folder = tempfile::tempdir().unwrap();
        let together = Barrier::new(4);
        std::thread::scope(|threads| {
            for _ in 0..4 {
                threads.spawn(|| {
                    together.wait();
                    SqliteStore::open(folder.path().join("db"), 1).unwrap()
                });
            }
        });
    }
}

#[test]
fn a_database_opens_while_another_process_writes_to_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    SqliteStore::open(&path, 1).unwrap();
    let other_process = rusqlite::Connection::open(&path).unwrap();
    other_process.execute_batch("BEGIN IMMEDIATE").unwrap();
    SqliteStore::open(&path, 1).unwrap();
}

#[test]
fn the_dashboard_groups_digits_and_rounds_nothing_down_to_zero() {
    let day = NaiveDate::from_ymd_opt(2027, 1, 2).unwrap();
    let many = Total {
        outcome: "ok".into(),
        calls: 1_002_000,
        ..total(day)
    };
    let report = Report {
        from: day,
        to: day,
        totals: vec![many, total(day)],
    };
    let html = Owner::default().with(|| view! { <UsageDashboard report /> }.to_html());
    for text in [
        "1,002,003 calls in 1 day.",
        "Busiest day: 1,002,003 calls",
        "&lt;0.1%",
        "&lt;1 ms",
    ] {
        assert!(html.contains(text), "{text} in {html}");
    }
}

#[tokio::test]
async fn days_past_the_retention_limit_are_deleted() {
    let today = collector(":memory:").report(1).await.unwrap().to;
    let store = SqliteStore::open(":memory:", 30).unwrap();
    store
        .add(vec![
            total(today - Days::new(32)),
            total(today - Days::new(29)),
        ])
        .await
        .unwrap();
    assert_eq!(
        store.totals(NaiveDate::MIN).await.unwrap(),
        [total(today - Days::new(29))]
    );
}

#[tokio::test]
async fn a_database_of_format_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    std::fs::write(&path, include_bytes!("../fixtures/usage-format-1.sqlite")).unwrap();
    let day = NaiveDate::from_ymd_opt(2027, 1, 2).unwrap();
    assert_eq!(
        SqliteStore::open(&path, 1)
            .unwrap()
            .totals(day)
            .await
            .unwrap(),
        [total(day)]
    );
}

#[test]
fn a_newer_or_foreign_database_is_refused_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    // The header has the format at byte 63 and the application's id at 68.
    for (byte, cause) in [(63, "from a newer release"), (68, "another program")] {
        let (path, mut bytes) = (
            folder.path().join(cause),
            include_bytes!("../fixtures/usage-format-1.sqlite").to_vec(),
        );
        bytes[byte] += 1;
        std::fs::write(&path, &bytes).unwrap();
        assert!(
            SqliteStore::open(&path, 1)
                .err()
                .unwrap()
                .to_string()
                .contains(cause)
        );
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
