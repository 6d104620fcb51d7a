//! What a server function sets through leptos_axum's `ResponseOptions`.

use axum::{
    Router,
    http::{
        StatusCode,
        header::{CACHE_CONTROL, CONTENT_TYPE, SET_COOKIE},
    },
};
use leptos::prelude::expect_context;
use leptos_axum::ResponseOptions;
use webmcp_leptos::{prelude::*, server::ToolRouter};

use crate::{http::send, mcp};

#[derive(Deserialize, JsonSchema)]
struct Wanted {
    status: u16,
    fails: bool,
}

async fn sign_in(wanted: Wanted) -> Result<(), ToolError> {
    tokio::task::yield_now().await;
    let response: ResponseOptions = expect_context();
    for (name, value) in [
        (SET_COOKIE, "a=1"),
        (SET_COOKIE, "b=2"),
        (CACHE_CONTROL, "private"),
        (CONTENT_TYPE, "text/html"),
    ] {
        response.append_header(name, value.parse()?);
    }
    response.set_status(StatusCode::from_u16(wanted.status)?);
    match wanted.fails {
        true => Err(ToolError::failed("No.")),
        false => Ok(()),
    }
}

fn app() -> Router {
    let tools = ToolRouter::new("/t", [SharedTool::new("sign_in", "d", sign_in)]);
    tools.unwrap().mcp("/mcp").into_router()
}

#[tokio::test]
async fn headers_are_sent_over_both_protocols_but_the_body_keeps_its_type() {
    let (app, input) = (app(), r#"{"status":201,"fails":false}"#);
    let over_rest = send(&app, "POST /t/sign_in", &[], input).await;
    let over_mcp = mcp::post(&app, &[], mcp::call_message("sign_in", input)).await;
    assert_eq!((over_rest.status, over_mcp.status), (201, 200));
    for reply in [over_rest, over_mcp] {
        let cookies = Vec::from_iter(reply.headers.get_all(SET_COOKIE));
        assert_eq!(cookies, ["a=1", "b=2"]);
        assert_eq!(reply.headers[CACHE_CONTROL], "private");
        assert_ne!(reply.headers[CONTENT_TYPE], "text/html");
    }
    let next = send(&app, "POST /t/sign_in", &[], "{}").await;
    assert!(!next.headers.contains_key(SET_COOKIE));
    assert_eq!(next.headers[CACHE_CONTROL], "no-store");
}

#[tokio::test]
async fn a_status_is_sent_only_if_it_agrees_with_the_outcome() {
    for (asked, fails, sent) in [
        (404, true, 404),
        (200, true, 409),
        (404, false, 200),
        (302, false, 200),
        (204, false, 200),
    ] {
        let input = format!(r#"{{"status":{asked},"fails":{fails}}}"#);
        let reply = send(&app(), "POST /t/sign_in", &[], input).await;
        assert_eq!(reply.status, sent, "{asked} {fails}");
    }
}
