use std::{sync::Arc, time::Duration};

use axum::{
    Extension, Router,
    body::Body,
    extract::Request,
    http::{HeaderMap, StatusCode},
    middleware::{self, Next},
    response::IntoResponse,
};
use serde_json::{Value, json};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{TcpListener, TcpStream},
    sync::{Notify, mpsc},
};
use tower::ServiceExt;
use webmcp_leptos::{Caller, prelude::*, server::ToolRouter};

pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: String,
}

impl Reply {
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).expect(&self.body)
    }
}

/// Over a real connection, announces a huge body and sends none of it. Gives the answer's status.
pub async fn status_before_the_body(app: Router, path: &str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap();
    tokio::spawn(axum::serve(listener, app).into_future());
    let mut stream = TcpStream::connect(address).await.unwrap();
    let head = format!(
        "POST {path} HTTP/1.1\r\nhost: shop.example\r\ncontent-type: application/json\r\ncontent-length: 5000000\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).await.unwrap();
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start).await.unwrap();
    String::from_utf8_lossy(&start).replace("HTTP/1.1 ", "")
}

/// Sends `METHOD /path`, as JSON unless `headers` say otherwise.
pub async fn send(
    app: &Router,
    line: &str,
    headers: &[(&str, &str)],
    body: impl Into<Body>,
) -> Reply {
    let (method, path) = line.split_once(' ').unwrap();
    let mut request = Request::builder()
        .method(method)
        .uri(path)
        .header("content-type", "application/json")
        .body(body.into())
        .unwrap();
    for (name, value) in headers {
        request.headers_mut().insert(
            name.parse::<axum::http::HeaderName>().unwrap(),
            value.parse().unwrap(),
        );
    }
    let (parts, body) = app.clone().oneshot(request).await.unwrap().into_parts();
    let body =
        String::from_utf8(axum::body::to_bytes(body, usize::MAX).await.unwrap().into()).unwrap();
    Reply {
        status: parts.status.as_u16(),
        headers: parts.headers,
        body,
    }
}

#[derive(Deserialize, JsonSchema, Serialize)]
pub struct Sum {
    pub terms: Vec<i64>,
    label: Option<String>,
}

pub fn router(tools: impl IntoIterator<Item = SharedTool>) -> ToolRouter {
    ToolRouter::new("/t", tools).unwrap()
}

fn app() -> Router {
    router([
        SharedTool::new("echo", "Echo", async |sum: Sum| Json(sum))
            .read_only()
            .max_input_bytes(100),
        SharedTool::new("write", "Writes", || "<b>done</b>"),
    ])
    .into_router()
}

#[tokio::test]
async fn each_request_gets_its_status() {
    let (terms, large) = (
        r#"{"terms":[1]}"#,
        format!(r#"{{"terms":[{}1]}}"#, "1,".repeat(50)),
    );
    for (line, header, body, status) in [
        ("POST /t/echo", None, terms, 200),
        (
            "POST /t/echo",
            Some(("content-type", "Application/JSON; charset=utf-8")),
            terms,
            200,
        ),
        ("POST /t/write", None, "", 200),
        (
            "POST /t/echo",
            Some(("sec-fetch-site", "same-origin")),
            terms,
            200,
        ),
        ("POST /t/echo", None, "{terms}", 400),
        (
            "POST /t/echo",
            Some(("sec-fetch-site", "cross-site")),
            terms,
            403,
        ),
        (
            "POST /t/echo",
            Some(("origin", "https://elsewhere.example")),
            terms,
            403,
        ),
        ("POST /t/other", None, terms, 404),
        ("GET /t/echo/deeper", None, "", 404),
        ("GET /t/write", None, "", 405),
        ("OPTIONS /t/echo", None, "", 405),
        ("POST /t", None, "", 405),
        ("POST /t/echo", None, &large, 413),
        (
            "POST /t/echo",
            Some(("content-type", "text/plain")),
            terms,
            415,
        ),
        ("POST /t/echo", None, "[]", 422),
        ("GET /t/echo?terms=x", None, "", 422),
        ("GET /t/echo?terms=1&label=caf%C3%A9", None, "", 200),
        ("GET /t/echo?terms=1&label=caf%E9", None, "", 400),
        ("GET /t/echo?terms=1&caf%E9=1", None, "", 400),
    ] {
        let reply = send(&app(), line, header.as_slice(), body.to_owned()).await;
        assert_eq!(reply.status, status, "{line} {header:?}: {}", reply.body);
        assert!(!reply.headers.contains_key("access-control-allow-origin"));
    }
    assert_eq!(
        send(&app(), "POST /t/echo", &[], vec![b'"', 0xff, b'"'])
            .await
            .status,
        400
    );
}

#[tokio::test]
async fn a_query_is_read_by_the_schema() {
    let reply = send(
        &app(),
        "GET /t/echo?terms=1&label=007&terms=9007199254740993",
        &[],
        "",
    )
    .await;
    assert_eq!(
        reply.body,
        r#"{"terms":[1,"9007199254740993"],"label":"007"}"#
    );
    assert_eq!(
        send(&app(), "GET /t/echo?terms=2", &[], "").await.body,
        r#"{"terms":[2],"label":null}"#
    );
}

#[tokio::test]
async fn text_is_served_as_text() {
    let reply = send(&app(), "POST /t/write", &[], "{}").await;
    assert_eq!(reply.body, "<b>done</b>");
    assert_eq!(reply.headers["content-type"], "text/plain; charset=utf-8");
    assert_eq!(reply.headers["x-content-type-options"], "nosniff");
}

#[tokio::test]
async fn handlers_reach_state_and_extensions_behind_the_apps_auth() {
    #[derive(Clone)]
    struct User(&'static str);
    let whoami = |_: Value, context: ToolContext| {
        assert_eq!(context.caller(), Caller::Http);
        format!(
            "{} at {}",
            context.extension::<User>().unwrap().0,
            context.extension::<u16>().unwrap()
        )
    };
    let auth = async |request: Request, next: Next| match request
        .headers()
        .contains_key("authorization")
    {
        true => next.run(request).await,
        false => StatusCode::UNAUTHORIZED.into_response(),
    };
    let app = router([SharedTool::new("whoami", "d", whoami)])
        .into_router()
        .layer(Extension(User("fan")))
        .layer(middleware::from_fn(auth))
        .with_state(1907u16);
    assert_eq!(send(&app, "POST /t/whoami", &[], "{}").await.status, 401);
    assert_eq!(
        send(&app, "POST /t/whoami", &[("authorization", "x")], "{}")
            .await
            .body,
        "fan at 1907"
    );
}

#[tokio::test]
async fn past_the_time_limit_a_write_runs_on_and_the_caller_is_told_so() {
    let (release, (finished, mut heard)) = (Arc::new(Notify::new()), mpsc::unbounded_channel());
    let held = release.clone();
    let slow = move |_: Value, context: ToolContext| {
        let held = held.clone();
        async move {
            held.notified().await;
            Json(context.is_cancelled())
        }
    };
    let tools = router([SharedTool::new("slow", "d", slow)]).time_limit(Duration::from_millis(1));
    let app = tools
        .on_call(move |call| finished.send(call.result().clone()).unwrap())
        .into_router();
    let reply = send(&app, "POST /t/slow", &[], "{}").await;
    assert!(reply.status == 500 && reply.body.contains("outcome is unknown"));
    release.notify_one();
    assert_eq!(heard.recv().await.unwrap().unwrap().as_str(), "true");

    let endless = Body::from_stream(futures::stream::pending::<Result<String, std::io::Error>>());
    assert_eq!(send(&app, "POST /t/slow", &[], endless).await.status, 408);
}

#[tokio::test]
async fn a_trusted_origin_may_post() {
    let app = router([SharedTool::new("a", "d", || ())])
        .trust_origin("https://partner.example")
        .unwrap()
        .into_router();
    let headers = [
        ("sec-fetch-site", "cross-site"),
        ("origin", "https://partner.example"),
    ];
    assert_eq!(send(&app, "POST /t/a", &headers, "").await.status, 200);
}

#[test]
fn what_cannot_be_served_fails_at_start_up() {
    let tool = |name| SharedTool::new(name, "d", || ());
    let pattern = SharedTool::with_schema(
        "p",
        "d",
        json!({ "type": "object", "properties": { "a": { "pattern": "(?i)a" } } }),
        || (),
    );
    for (prefix, tools, cause) in [
        (
            "/t",
            vec![tool("a"), tool("a")],
            "\"a\" cannot be served: another has the same name",
        ),
        ("/t", vec![tool("a b")], "its name must be"),
        (
            "/t",
            vec![pattern],
            "\"p\" cannot be served: its schema has \"pattern\"",
        ),
        ("/{t}", vec![], "must be a plain path"),
    ] {
        let error = ToolRouter::new(prefix, tools).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[tokio::test]
async fn the_router_can_be_nested_under_a_parameter() {
    let app = Router::new().nest("/{tenant}", app());
    assert_eq!(
        send(&app, "POST /rovers/t/write", &[], "").await.status,
        200
    );
}

#[tokio::test]
async fn a_read_that_takes_too_long_is_dropped_and_observed() {
    let (finished, mut heard) = mpsc::unbounded_channel();
    let endless = SharedTool::new("endless", "d", std::future::pending::<()>).read_only();
    let tools = router([endless]).time_limit(Duration::from_millis(1));
    let app = tools
        .on_call(move |call| finished.send(call.outcome()).unwrap())
        .into_router();
    assert_eq!(send(&app, "GET /t/endless", &[], "").await.status, 500);
    assert_eq!(heard.recv().await, Some("cancelled"));
}

#[tokio::test]
async fn a_length_past_the_limit_is_refused_before_the_body_arrives() {
    assert_eq!(status_before_the_body(app(), "/t/write").await, "413");
}

#[tokio::test]
async fn a_body_of_unknown_length_is_cut_off_at_the_limit() {
    let endless = Body::from_stream(futures::stream::repeat(Ok::<_, String>("  ")));
    assert_eq!(send(&app(), "POST /t/echo", &[], endless).await.status, 413);
}
