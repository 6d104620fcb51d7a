use std::{sync::Arc, time::Duration};

use axum::{
    Router,
    body::Body,
    extract::Request,
    http::{StatusCode, header::WWW_AUTHENTICATE},
    middleware::{Next, from_fn},
    response::IntoResponse,
};
use serde_json::{Value, json};
use tokio::sync::{Notify, mpsc};
use webmcp_leptos::{
    prelude::*,
    server::{Skill, Skills, ToolRouter},
};

use crate::http::{Reply, send, status_before_the_body};

pub const ACCEPT: (&str, &str) = ("accept", "application/json, text/event-stream");

pub async fn post(app: &Router, headers: &[(&str, &str)], body: impl Into<Body>) -> Reply {
    let headers = [&[ACCEPT, ("host", "shop.example")], headers].concat();
    send(app, "POST /mcp", &headers, body).await
}

fn message(method: &str, params: &str) -> String {
    format!(r#"{{"jsonrpc":"2.0","id":7,"method":"{method}","params":{params}}}"#)
}

pub fn call_message(tool: &str, input: &str) -> String {
    let params = format!(r#"{{"arguments": {input} ,"name":"{tool}"}}"#);
    message("tools/call", &params)
}

async fn call(app: &Router, tool: &str, input: &str) -> Value {
    post(app, &[], call_message(tool, input)).await.json()["result"].take()
}

async fn list(app: &Router) -> Value {
    post(app, &[], message("tools/list", "{}")).await.json()["result"]["tools"].take()
}

fn router(tools: impl IntoIterator<Item = SharedTool>) -> ToolRouter {
    ToolRouter::new("/t", tools).unwrap().mcp("/mcp")
}

#[derive(Deserialize, JsonSchema, Serialize)]
struct Sum {
    terms: Vec<i64>,
}

fn app() -> Router {
    let sold_out = || {
        let error = ToolError::failed("Sold out.").with_app_code("out_of_stock");
        Err::<(), _>(error.with_field("size", "has run out"))
    };
    router([
        SharedTool::new("echo", "Echo", |sum: Sum| Json(sum)).max_input_bytes(200),
        SharedTool::new("sold_out", "d", sold_out),
        SharedTool::new("converted", "d", || Err::<(), _>("secret")),
        SharedTool::new("panics", "d", || -> String { panic!("secret") }),
        SharedTool::new("version", "d", || "1.10"),
    ])
    .into_router()
}

#[tokio::test]
async fn a_client_of_each_version_connects_without_a_session() {
    for version in ["2025-03-26", "2025-06-18", "2025-11-25"] {
        let client = json!({ "name": "test", "version": "0" });
        let hello = json!({ "protocolVersion": version, "capabilities": {}, "clientInfo": client });
        let reply = post(&app(), &[], message("initialize", &hello.to_string())).await;
        assert_eq!(reply.json()["result"]["protocolVersion"], version);
        assert_eq!(
            reply.json()["result"]["capabilities"],
            json!({ "tools": {} })
        );
        assert!(!reply.headers.contains_key("mcp-session-id"));
    }
    let headers = [
        ("mcp-protocol-version", "2026-07-28"),
        ("mcp-method", "tools/call"),
        ("mcp-name", "echo"),
    ];
    let meta = json!({
        "io.modelcontextprotocol/protocolVersion": "2026-07-28",
        "io.modelcontextprotocol/clientCapabilities": {},
    });
    let params = json!({ "name": "echo", "arguments": { "terms": [1] }, "_meta": meta });
    let reply = post(&app(), &headers, message("tools/call", &params.to_string())).await;
    let result = &reply.json()["result"];
    assert_eq!(result["resultType"], "complete", "{}", reply.body);
    assert_eq!(result["content"][0]["text"], r#"{"terms":[1]}"#);
}

#[tokio::test]
async fn an_input_gets_the_answer_that_it_gets_over_rest() {
    let deep = format!("{}{}", "[".repeat(70), "]".repeat(70));
    let large = format!(r#"{{"terms":[{}1]}}"#, "1,".repeat(100));
    for (tool, input) in [
        ("echo", r#"{"terms":["1",9007199254740993]}"#),
        ("echo", r#"{"terms":[1],"terms":[2]}"#),
        ("echo", r#"{"terms":[1e999]}"#),
        ("echo", r#"{"term":1}"#),
        ("echo", "null"),
        ("echo", "[]"),
        ("echo", &deep),
        ("echo", &large),
        ("sold_out", "{}"),
        ("converted", "{}"),
        ("panics", "{}"),
    ] {
        let rest = send(&app(), &format!("POST /t/{tool}"), &[], input.to_owned()).await;
        let result = call(&app(), tool, input).await;
        assert_eq!(result["isError"], rest.status != 200, "{tool} {input}");
        if rest.status == 200 {
            assert_eq!(result["content"][0]["text"], rest.body);
            continue;
        }
        let mut failure = result["_meta"]["webmcp-leptos/error"].clone();
        failure["isError"] = true.into();
        failure["content"] = result["content"].clone();
        assert_eq!(failure, rest.json());
        assert!(!result.to_string().contains("secret"));
    }
}

#[tokio::test]
async fn text_stays_text_and_arguments_may_be_left_out() {
    let reply = post(&app(), &[], message("tools/call", r#"{"name":"version"}"#)).await;
    let expected = json!({ "content": [{ "type": "text", "text": "1.10" }], "isError": false });
    assert_eq!(reply.json()["result"], expected);
}

#[tokio::test]
async fn hints_promise_only_what_the_author_said() {
    let tool = |name| SharedTool::new(name, "d", || ());
    let app = router([
        tool("a"),
        tool("b").consequential().title("Pay"),
        tool("c").read_only().untrusted_content(),
    ]);
    let tools = list(&app.into_router()).await;
    assert_eq!(tools[1]["title"], "Pay");
    assert_eq!(
        [0, 1, 2].map(|index| tools[index]["annotations"].clone()),
        [
            json!({ "readOnlyHint": false }),
            json!({ "readOnlyHint": false, "destructiveHint": true, "title": "Pay" }),
            json!({ "readOnlyHint": true, "destructiveHint": false, "openWorldHint": true }),
        ]
    );
}

#[tokio::test]
async fn structured_content_is_an_object_that_fits_its_output_schema() {
    #[derive(JsonSchema, Serialize)]
    struct Tree {
        note: Value,
        children: Vec<Tree>,
    }
    #[derive(JsonSchema, Serialize)]
    struct Nested(Vec<Nested>);
    fn tree() -> Tree {
        let node = |children| Tree {
            note: 1.into(),
            children,
        };
        node(vec![node(Vec::new())])
    }
    let app = router([
        SharedTool::new("a", "d", || Json(tree())).output::<Tree>(),
        SharedTool::new("b", "d", || Json(vec![tree()])).output::<Vec<Tree>>(),
        SharedTool::new("c", "d", || Json(Nested(vec![Nested(vec![])]))).output::<Nested>(),
        SharedTool::new("d", "d", || Json(u64::MAX)).output::<u64>(),
        SharedTool::new("e", "d", || Json(None::<Sum>)).output::<Option<Sum>>(),
    ])
    .into_router();
    let tools = list(&app).await;
    assert!(tools[0]["outputSchema"]["properties"]["note"].is_object());
    for (index, (name, expected, misfit)) in [
        ("a", json!(tree()), json!({ "note": 1, "children": [1] })),
        (
            "b",
            json!({ "result": [tree()] }),
            json!({ "result": [{ "note": 1, "children": [1] }] }),
        ),
        ("c", json!({ "result": [[]] }), json!({ "result": [[1]] })),
        ("d", json!({ "result": u64::MAX.to_string() }), json!({})),
        ("e", json!({ "result": null }), json!({ "result": 1 })),
    ]
    .into_iter()
    .enumerate()
    {
        let schema = &tools[index]["outputSchema"];
        assert_eq!(schema["type"], "object");
        assert_eq!(call(&app, name, "{}").await["structuredContent"], expected);
        assert!(jsonschema::is_valid(schema, &expected), "{schema}");
        assert!(!jsonschema::is_valid(schema, &misfit), "{schema}");
    }
}

#[tokio::test]
async fn a_faulty_message_gets_the_protocols_error() {
    let twice = r#"{"name":"version","arguments":{},"arguments":{"a":1}}"#;
    let padded = json!({ "name": "version", "_meta": { "a": "x".repeat(40_000) } });
    let huge = json!({ "terms": "x".repeat(2 << 20) });
    for (body, status, code) in [
        ("{".into(), 400, -32700),
        (String::new(), 400, -32700),
        ("[]".into(), 400, -32600),
        (message("no/such", "{}"), 200, -32601),
        (call_message("other", "{}"), 200, -32602),
        (message("tools/call", "{}"), 200, -32602),
        (message("tools/call", twice), 200, -32602),
        (message("tools/call", &padded.to_string()), 413, -32600),
        (call_message("echo", &huge.to_string()), 413, -32600),
    ] {
        let reply = post(&app(), &[], body.clone()).await;
        let found = (reply.status, reply.json()["error"]["code"].take());
        assert_eq!(found, (status, code.into()), "{body:.90}: {}", reply.body);
    }
    assert_eq!(status_before_the_body(app(), "/mcp").await, "413");
    assert_eq!(send(&app(), "GET /mcp", &[ACCEPT], "").await.status, 405);
    let as_text = [("content-type", "text/plain")];
    let reply = post(&app(), &as_text, call_message("version", "{}")).await;
    assert_eq!(reply.status, 415);
}

#[tokio::test]
async fn the_time_limit_covers_the_body_and_the_call() {
    let endless = SharedTool::new("endless", "d", std::future::pending::<()>).read_only();
    let app = router([endless])
        .time_limit(Duration::from_millis(1))
        .into_router();
    let result = call(&app, "endless", "{}").await;
    assert!(result["isError"] == true && result.to_string().contains("outcome is unknown"));
    let body = Body::from_stream(futures::stream::pending::<Result<String, String>>());
    assert_eq!(post(&app, &[], body).await.status, 408);
}

#[tokio::test]
async fn when_the_client_leaves_a_read_is_dropped_and_a_write_runs_on() {
    for (read_only, outcome) in [(true, "cancelled"), (false, "ok")] {
        let (started, (finished, mut heard)) = (Arc::new(Notify::new()), mpsc::unbounded_channel());
        let announce = started.clone();
        let tool = SharedTool::new("slow", "d", move |_: Value, context: ToolContext| {
            announce.notify_one();
            async move { _ = context.stopped().await }
        });
        let app = router([if read_only { tool.read_only() } else { tool }])
            .time_limit(Duration::MAX)
            .on_call(move |call| finished.send(call.outcome()).unwrap())
            .into_router();
        tokio::select! {
            result = call(&app, "slow", "{}") => panic!("{result}"),
            () = started.notified() => {}
        }
        assert_eq!(heard.recv().await, Some(outcome));
    }
}

#[tokio::test]
async fn a_bearer_token_layer_guards_the_endpoint_and_names_the_user_to_middleware() {
    #[derive(Clone)]
    struct User(&'static str);
    let authenticate = async |mut request: Request, next: Next| {
        let user = match request.headers().get("authorization").map(AsRef::as_ref) {
            Some(b"Bearer one") => User("fan"),
            Some(b"Bearer two") => User("guest"),
            _ => return (StatusCode::UNAUTHORIZED, [(WWW_AUTHENTICATE, "Bearer")]).into_response(),
        };
        request.extensions_mut().insert(user);
        next.run(request).await
    };
    let whoami = |_: Value, context: ToolContext| context.extension::<User>().unwrap().0;
    let app = router([SharedTool::new("whoami", "d", whoami)])
        .middleware(async |call, next| match call.context().extension() {
            Some(User("fan")) => next.run().await,
            _ => Err(ToolError::failed("Members only.")),
        })
        .into_router()
        .route_layer(from_fn(authenticate));
    for body in [message("tools/list", "{}"), call_message("whoami", "{}")] {
        assert_eq!(post(&app, &[], body.clone()).await.status, 401);
        let wrong = [("authorization", "Bearer three")];
        assert_eq!(post(&app, &wrong, body).await.status, 401);
    }
    for (token, text) in [("Bearer one", "fan"), ("Bearer two", "Members only.")] {
        let headers = [("authorization", token)];
        let reply = post(&app, &headers, call_message("whoami", "{}")).await;
        assert_eq!(reply.json()["result"]["content"][0]["text"], text);
    }
}

#[tokio::test]
async fn a_generated_skill_names_the_endpoint() {
    let skill = Skill::generate("shop", "Shop.", "Be kind.", &router([])).unwrap();
    let app = Skills::new([skill]).unwrap().into_router();
    let reply = send(&app, "GET /.well-known/agent-skills/shop/SKILL.md", &[], "").await;
    assert!(reply.body.contains("MCP client can connect to `/mcp`"));
}

#[test]
#[should_panic = "the MCP endpoint \"mcp\" must be a plain path such as /mcp"]
fn a_faulty_path_is_named_at_start_up() {
    ToolRouter::new("/t", []).unwrap().mcp("mcp");
}
