//! Calls over HTTP among other visitors' renders. A binary of its own, as rendering needs Tokio as Leptos's executor.
#![cfg(all(
    feature = "schemars",
    feature = "sqlite",
    feature = "mcp",
    not(target_arch = "wasm32")
))]

use axum::{Router, body::Body, extract::Request, http::request::Parts, routing::get};
use chrono::NaiveDate;
use futures::{StreamExt, channel::oneshot, future::BoxFuture};
use leptos::prelude::*;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tower::ServiceExt;
use webmcp_leptos::{
    SharedTool,
    analytics::{Collector, StoreError, Total, UsageStore},
    server::{CheckedTool, ToolRouter},
};

fn cookie_in_context() -> String {
    let cookie = use_context::<Parts>().and_then(|parts| parts.headers.get("cookie").cloned());
    cookie.map_or("nobody".into(), |cookie| cookie.to_str().unwrap().into())
}

/// What a server function's body does.
async fn whoami() -> Result<String, ServerFnError> {
    tokio::task::yield_now().await;
    let headers: axum::http::HeaderMap = leptos_axum::extract().await?;
    Ok(headers
        .get("cookie")
        .map_or("nobody", |cookie| cookie.to_str().unwrap())
        .into())
}

async fn whoami_in_a_task() -> String {
    let (sender, receiver) = oneshot::channel();
    leptos::task::spawn(async move { _ = sender.send(whoami().await.unwrap()) });
    receiver.await.unwrap()
}

fn never_loads() -> impl IntoView {
    provide_context("the render's own");
    let slow = Resource::new(|| (), |()| std::future::pending::<u8>());
    view! { <p>"Shell"</p> <Suspense>{move || slow.get()}</Suspense> }
}

fn tools() -> ToolRouter {
    let context = || {
        format!(
            "{:?} {:?} {:?}",
            use_context::<u8>(),
            use_context::<u16>(),
            use_context::<&str>()
        )
    };
    let tools = [
        SharedTool::new("read", "d", whoami).read_only(),
        SharedTool::new("write", "d", whoami),
        SharedTool::new("spawn", "d", whoami_in_a_task),
        SharedTool::new("context", "d", context),
    ];
    ToolRouter::new("/t", tools).unwrap().mcp("/mcp")
}

fn with_page(routes: Router) -> Router {
    _ = any_spawner::Executor::init_tokio();
    routes.route("/", get(leptos_axum::render_app_to_stream(never_loads)))
}

async fn request(app: &Router, method: &str, path: &str, cookie: &str, body: &str) -> Body {
    let mut request = Request::builder()
        .method(method)
        .uri(path)
        .header("host", "shop.example")
        .header("accept", "application/json, text/event-stream")
        .header("content-type", "application/json");
    if cookie != "nobody" {
        request = request.header("cookie", cookie);
    }
    app.clone()
        .oneshot(request.body(Body::from(body.to_owned())).unwrap())
        .await
        .unwrap()
        .into_body()
}

/// The render lasts as long as what this returns.
async fn start_render(app: &Router) -> impl Send + use<> {
    let mut page = request(app, "GET", "/", "renderer", "")
        .await
        .into_data_stream();
    page.next().await.unwrap().unwrap();
    page
}

#[derive(Clone, Copy, Debug)]
enum Over {
    Rest,
    Mcp,
}

async fn call(app: &Router, over: Over, tool: &str, cookie: &str) -> String {
    let message =
        json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": { "name": tool } });
    let body = match over {
        Over::Rest => request(app, "POST", &format!("/t/{tool}"), cookie, "{}").await,
        Over::Mcp => request(app, "POST", "/mcp", cookie, &message.to_string()).await,
    };
    let bytes = axum::body::to_bytes(body, usize::MAX).await.unwrap();
    match over {
        Over::Rest => String::from_utf8(bytes.into()).unwrap(),
        Over::Mcp => {
            let answer: Value = serde_json::from_slice(&bytes).unwrap();
            answer["result"]["content"][0]["text"]
                .as_str()
                .unwrap()
                .into()
        }
    }
}

#[tokio::test]
async fn a_call_sees_its_own_request_on_an_idle_server_and_during_a_render() {
    let app = with_page(tools().into_router());
    assert_eq!(call(&app, Over::Rest, "read", "first").await, "first");
    let _render = start_render(&app).await;
    for tool in ["read", "write", "spawn"] {
        for cookie in ["caller", "nobody"] {
            for over in [Over::Rest, Over::Mcp] {
                assert_eq!(
                    call(&app, over, tool, cookie).await,
                    cookie,
                    "{tool} {over:?}"
                );
            }
        }
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 4)]
async fn interleaved_visitors_each_get_their_own_cookie() {
    let app = with_page(tools().into_router());
    let visits = (0..400).map(|visitor| {
        let app = app.clone();
        tokio::spawn(async move {
            let _render = start_render(&app).await;
            let cookie = format!("visitor={visitor}");
            let over = [Over::Rest, Over::Mcp][visitor % 2];
            let tool = ["read", "write", "spawn"][visitor % 3];
            assert_eq!(call(&app, over, tool, &cookie).await, cookie);
        })
    });
    futures::future::try_join_all(visits).await.unwrap();
}

#[tokio::test]
async fn a_call_has_the_routers_context_and_state_and_nothing_of_a_render() {
    let app = with_page(
        tools()
            .with_context(|| provide_context(7u8))
            .into_router()
            .with_state(1907u16),
    );
    let _render = start_render(&app).await;
    for over in [Over::Rest, Over::Mcp] {
        let context = call(&app, over, "context", "caller").await;
        assert_eq!(context, "Some(7) Some(1907) None");
    }
}

#[tokio::test]
async fn an_observer_sees_the_caller_and_a_usage_store_sees_nobody() {
    struct Store(mpsc::UnboundedSender<String>);
    impl UsageStore for Store {
        fn add(&self, _: Vec<Total>) -> BoxFuture<'_, Result<(), StoreError>> {
            let sent = self.0.send(cookie_in_context());
            Box::pin(async { Ok(sent?) })
        }
        fn totals(&self, _: NaiveDate) -> BoxFuture<'_, Result<Vec<Total>, StoreError>> {
            Box::pin(async { Ok(Vec::new()) })
        }
    }
    let (seen, mut heard) = mpsc::unbounded_channel();
    let usage = Collector::new(Store(seen.clone()), ["write"]);
    let tools = tools()
        .on_call(move |_| seen.send(cookie_in_context()).unwrap())
        .on_call(usage.observer());
    let app = with_page(tools.into_router().merge(usage.router(10)));
    let _render = start_render(&app).await;

    for over in [Over::Rest, Over::Mcp] {
        call(&app, over, "write", "caller").await;
        assert_eq!(heard.recv().await.unwrap(), "caller");
        assert_eq!(heard.recv().await.unwrap(), "nobody");
    }
    let batch = r#"{"client":"other","calls":[{"tool":"write","outcome":"ok","ms":1}]}"#;
    _ = request(&app, "POST", "/webmcp-event", "caller", batch).await;
    assert_eq!(heard.recv().await.unwrap(), "nobody");
}

#[tokio::test]
async fn a_checked_tool_has_its_own_context_and_nothing_of_a_render() {
    let context = || format!("{:?} {}", use_context::<u8>(), cookie_in_context());
    let tool = CheckedTool::new(SharedTool::new("context", "d", context)).unwrap();
    let _render = start_render(&with_page(Router::new())).await;
    let answer = tool.call(b"", || provide_context(7u8)).await;
    assert_eq!(answer.unwrap().as_str(), "Some(7) nobody");
}
