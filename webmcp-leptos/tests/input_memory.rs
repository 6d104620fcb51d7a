//! What the largest permitted inputs cost a server. Each is measured in a process of its own, by
//! the peak of its resident memory.
#![cfg(all(feature = "axum", feature = "schemars", target_os = "linux"))]

use std::{env, fs, process::Command, sync::Arc};

use axum::{
    Router,
    body::{Body, Bytes},
    extract::Request,
};
use serde_json::{Value, json};
use tokio::sync::Barrier;
use tower::ServiceExt;
use webmcp_leptos::{prelude::*, server::ToolRouter};

const MIB: usize = 1 << 20;
const CHILD: &str = "INPUT_MEMORY_CASE";

fn peak_bytes() -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM"));
    let kilobytes = line.unwrap().split_whitespace().nth(1).unwrap();
    kilobytes.parse::<usize>().unwrap() * 1024
}

/// Runs the current test again for each case, in a fresh process that calls `measure`.
fn in_own_process(cases: usize, measure: impl AsyncFnOnce(usize)) {
    if let Ok(case) = env::var(CHILD) {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_time()
            .build();
        return runtime.unwrap().block_on(measure(case.parse().unwrap()));
    }
    let test = std::thread::current().name().unwrap().to_owned();
    for case in 0..cases {
        let mut child = Command::new(env::current_exe().unwrap());
        child
            .args([&test, "--exact", "--nocapture"])
            .env(CHILD, case.to_string());
        let output = child.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains("peak"), "{said}");
        eprint!("{said}");
    }
}

/// Items between `open` and `close`, as the field `v`, up to 1 MiB. A `#` is the item's index.
fn body([open, item, close]: [&str; 3], most_items: usize) -> Bytes {
    let mut text = String::with_capacity(MIB);
    text += &format!(r#"{{"v":{open}"#);
    for index in 1.. {
        text += &item.replace('#', &index.to_string());
        if index == most_items || text.len() > MIB - 64 {
            break;
        }
        text.push(',');
    }
    (text + close + "}").into()
}

const OBJECTS: [&str; 3] = ["[", r#"{"":0}"#, "]"];

/// The input that makes the largest tree, and how many items of it are permitted.
const MEMBERS: ([&str; 3], usize) = (["{", r##""#":"x""##, "}"], 65_000);

fn app(tool: SharedTool) -> Router {
    ToolRouter::new("/t", [tool]).unwrap().into_router()
}

fn schema(field: &Value) -> Value {
    json!({ "type": "object", "properties": { "v": field } })
}

async fn post(app: &Router, body: Bytes) -> u16 {
    let request = Request::post("/t/take").header("content-type", "application/json");
    let response = app.clone().oneshot(request.body(Body::from(body)).unwrap());
    response.await.unwrap().status().as_u16()
}

#[test]
fn any_input_peaks_at_30_times_the_size_limit() {
    let list = |items| json!({ "type": "array", "items": items });
    let nested = list(list(json!({ "type": "string" })));
    let recursive =
        json!({ "anyOf": [{ "type": "integer" }, list(json!({ "$ref": "#/properties/v" }))] });
    let (any, digits) = (json!({}), ["[", "0", "]"]);
    let texts = list(json!({ "additionalProperties": { "type": "string" } }));
    let unique = json!({ "uniqueItems": true });
    let (all, quoted) = (usize::MAX, ["\"[", "0", "]\""]);
    let cases = [
        ("objects", &any, OBJECTS, 13_000, 200),
        ("too many objects", &any, OBJECTS, all, 422),
        ("too many digits", &any, digits, all, 422),
        ("members", &any, MEMBERS.0, MEMBERS.1, 200),
        ("strings", &any, ["[", r#""x""#, "]"], 131_000, 200),
        ("floats", &any, ["[", "0.5", "]"], 131_000, 200),
        ("repaired objects", &texts, OBJECTS, 13_000, 200),
        ("one huge fault", &nested, OBJECTS, 13_000, 422),
        ("wrapped digits", &nested, digits, 43_000, 200),
        ("too many once wrapped", &nested, digits, 131_000, 422),
        ("too many in a string", &nested, quoted, all, 422),
        ("unique items", &unique, ["[", "#", "]"], 131_000, 200),
        (
            "recursion",
            &recursive,
            ["[", "[[[[0]]]]", "]"],
            14_000,
            200,
        ),
    ];
    in_own_process(cases.len(), async |case| {
        let (name, field, items, count, status) = cases[case];
        // Both the middleware and the handler have a tree of the input.
        let tool = SharedTool::with_schema("take", "Takes it", schema(field), drop::<Value>);
        let router = ToolRouter::new("/t", [tool]).unwrap();
        let app = router
            .middleware(|call, next| async move {
                assert!(call.input().is_object());
                next.run().await
            })
            .into_router();
        // A small call first, so that loading the code is not counted.
        post(&app, body(items, 1)).await;
        let before = peak_bytes();
        let answered = post(&app, body(items, count)).await;
        let times = (peak_bytes() - before) as f64 / MIB as f64;
        eprintln!("{name}: a peak of {times:.1} times");
        assert!(times <= 30.0 && answered == status, "{answered}");
    });
}

#[test]
fn sixty_four_calls_at_once_take_less_than_a_gigabyte() {
    in_own_process(1, async |_| {
        // No handler ends until all have begun.
        let all_begun = Arc::new(Barrier::new(64));
        let wait = move |tree: Value| {
            let all_begun = all_begun.clone();
            async move {
                all_begun.wait().await;
                drop(tree);
            }
        };
        let app = app(SharedTool::with_schema(
            "take",
            "Takes it",
            schema(&json!({})),
            wait,
        ));
        let body = body(MEMBERS.0, MEMBERS.1);
        let calls = (0..64).map(|_| post(&app, Bytes::copy_from_slice(&body)));
        assert_eq!(futures::future::join_all(calls).await, [200; 64]);
        eprintln!("64 at once: a peak of {} MB", peak_bytes() / 1_000_000);
        assert!(peak_bytes() < 1_000_000_000);
    });
}

#[cfg(feature = "mcp")]
#[test]
fn an_mcp_message_peaks_at_30_times_its_size_or_is_refused() {
    let call = r#"{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"take","#;
    let cases = [
        ("arguments", r#""arguments":"#, "}}", 200),
        ("metadata", r#""_meta":"#, "}}", 413),
        (
            "repeated arguments",
            r#""arguments":{},"arguments":"#,
            "}}",
            413,
        ),
        ("a message that is cut short", r#""arguments":"#, "", 413),
    ];
    in_own_process(cases.len(), async |case| {
        let (name, key, close, status) = cases[case];
        let tool = SharedTool::with_schema("take", "Takes it", schema(&json!({})), || ());
        let app: Router = ToolRouter::new("/t", [tool])
            .unwrap()
            .mcp("/mcp")
            .into_router();
        let send = async |value: &[u8]| {
            let message = [call.as_bytes(), key.as_bytes(), value, close.as_bytes()].concat();
            let request = Request::post("/mcp")
                .header("host", "shop.example")
                .header("accept", "application/json, text/event-stream")
                .header("content-type", "application/json");
            let response = app
                .clone()
                .oneshot(request.body(Body::from(message)).unwrap());
            response.await.unwrap().status()
        };
        send(b"{}").await;
        let before = peak_bytes();
        let answered = send(&body(OBJECTS, usize::MAX)).await;
        let times = (peak_bytes() - before) as f64 / MIB as f64;
        eprintln!("{name} over MCP: a peak of {times:.1} times");
        assert!(times <= 30.0 && answered == status, "{answered}");
    });
}
