//! Which errors a caller over HTTP gets to read.

use serde_json::{Value, json};
use webmcp_leptos::{ErrorCode, prelude::*};

use crate::http::{router, send};

#[tokio::test]
async fn only_a_message_written_for_callers_is_sent() {
    let crash = || -> &'static str { panic!("secret") };
    let app = router([
        SharedTool::new("converted", "d", || {
            Err::<(), _>(std::io::Error::other("postgres://secret"))
        }),
        SharedTool::new("panics", "d", crash),
        SharedTool::new("panics_reading", "d", move || async move { crash() }).read_only(),
        SharedTool::new("explicit", "d", || {
            Err::<(), _>(ToolError::failed("Sold out"))
        }),
        SharedTool::new("asks", "d", async |_: Value, context: ToolContext| {
            context.confirm("Sure?").await
        }),
    ])
    .into_router();
    let private = "The tool failed on the server.";
    let nobody = "This needs the user's approval, and there is nobody to ask.";
    for (name, status, code, text) in [
        ("converted", 500, "failed", private),
        ("panics", 500, "failed", private),
        ("panics_reading", 500, "failed", private),
        ("explicit", 409, "failed", "Sold out"),
        ("asks", 403, "declined", nobody),
    ] {
        let reply = send(&app, &format!("POST /t/{name}"), &[], "{}").await;
        let expected =
            json!({ "isError": true, "code": code, "content": [{ "type": "text", "text": text }] });
        assert_eq!((reply.status, reply.json()), (status, expected));
    }
}

#[tokio::test]
async fn an_error_that_the_app_wrote_is_a_4xx_with_its_code_and_fields() {
    #[derive(Debug, thiserror::Error)]
    enum ShopError {
        #[error("Only {0} are left.")]
        OutOfStock(u32),
        #[error("postgres://secret is down")]
        Database,
    }
    ToolError::translate(|error: &ShopError| match error {
        ShopError::OutOfStock(_) => ToolError::failed(error.to_string())
            .with_app_code("out_of_stock")
            .with_field("quantity", "must be at most 2"),
        ShopError::Database => error.into(),
    });
    let busy = || Err::<(), _>(ToolError::new(ErrorCode::Busy, "Later."));
    let app = router([
        SharedTool::new("order", "d", || Err::<(), _>(ShopError::OutOfStock(2))),
        SharedTool::new("save", "d", async || Err::<(), _>(ShopError::Database)),
        SharedTool::new("busy", "d", busy),
    ])
    .into_router();

    let refused = send(&app, "POST /t/order", &[], "").await;
    let text = "Only 2 are left.\n- quantity: must be at most 2";
    let expected = json!({
        "isError": true,
        "code": "failed",
        "app_code": "out_of_stock",
        "fields": { "quantity": "must be at most 2" },
        "content": [{ "type": "text", "text": text }],
    });
    assert_eq!((refused.status, refused.json()), (409, expected));
    let failed = send(&app, "POST /t/save", &[], "").await;
    assert!(failed.status == 500 && !failed.body.contains("secret"));
    assert_eq!(send(&app, "POST /t/busy", &[], "").await.status, 429);
}
