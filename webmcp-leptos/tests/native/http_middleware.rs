use serde_json::json;
use tokio::sync::mpsc;
use webmcp_leptos::{ErrorCode, IntoToolResult, prelude::*};

use crate::http::{Sum, router, send};

#[tokio::test]
async fn middleware_wraps_valid_calls_with_the_first_outermost() {
    let (seen, mut heard) = mpsc::unbounded_channel();
    let tool = SharedTool::new("sum", "d", |sum: Sum| Json(sum.terms.iter().sum::<i64>()));
    let label = |name: &'static str| {
        move |_, next: webmcp_leptos::Next| async move {
            let output = next.run().await?;
            format!("{name}({})", output.as_str()).into_tool_result()
        }
    };
    let app = router([tool])
        .middleware(move |call, next| {
            seen.send(json!([call.tool(), call.input()])).unwrap();
            next.run()
        })
        .middleware(label("outer"))
        .middleware(label("inner"))
        .into_router();
    assert_eq!(send(&app, "POST /t/sum", &[], "{}").await.status, 422);
    let reply = send(&app, "POST /t/sum", &[], r#"{"terms":[1,"2"]}"#).await;
    assert_eq!(reply.body, "outer(inner(3))");
    let repaired = json!(["sum", { "terms": [1, 2] }]);
    assert_eq!(heard.try_recv(), Ok(repaired));
}

#[tokio::test]
async fn middleware_can_refuse_and_its_failures_stay_private() {
    let (ran, mut heard) = mpsc::unbounded_channel();
    let tool = |name| {
        let ran = ran.clone();
        SharedTool::new(name, "d", move || ran.send(name).unwrap())
    };
    let app = router(["refused", "converted", "panics", "allowed"].map(tool))
        .middleware(async |call, next| match call.tool() {
            "refused" => Err(ToolError::new(ErrorCode::Declined, "Ask an administrator.")),
            "converted" => Err("secret".into()),
            "panics" => panic!("secret"),
            _ => next.run().await,
        })
        .into_router();
    for (name, status, text) in [
        ("refused", 403, "Ask an administrator."),
        ("converted", 500, "The tool failed on the server."),
        ("panics", 500, "The tool failed on the server."),
        ("allowed", 200, "ok"),
    ] {
        let reply = send(&app, &format!("POST /t/{name}"), &[], "").await;
        assert!(
            reply.status == status && reply.body.contains(text),
            "{name}"
        );
    }
    assert_eq!(heard.try_recv(), Ok("allowed"));
}
