//! Who may post, over REST and over MCP.

use axum::Router;
use webmcp_leptos::{prelude::*, server::ToolRouter};

use crate::{http::send, mcp};

#[tokio::test]
async fn any_domain_works_but_cross_site_and_rebound_pages_are_refused() {
    let tools = ToolRouter::new("/t", [SharedTool::new("a", "d", || ())]).unwrap();
    let tools = tools.trust_origin("https://partner.example").unwrap();
    let tools = tools.trust_origin("http://intranet.example").unwrap();
    let app: Router = tools.mcp("/mcp").into_router();
    for (host, origin, fetch_site, status) in [
        ("shop.example", "", "", 200),
        ("10.0.0.7:3000", "", "", 200),
        ("shop.example", "https://shop.example", "same-origin", 200),
        ("behind-a-proxy", "https://shop.example", "same-origin", 200),
        (
            "localhost:3000",
            "http://localhost:3000",
            "same-origin",
            200,
        ),
        (
            "127.0.0.1:3000",
            "http://127.0.0.1:3000",
            "same-origin",
            200,
        ),
        ("[::1]:3000", "http://[::1]:3000", "same-origin", 200),
        ("shop.example", "https://partner.example", "cross-site", 200),
        ("intranet.example", "http://intranet.example", "", 200),
        ("shop.example", "https://other.example", "cross-site", 403),
        ("shop.example", "https://other.example", "", 403),
        ("localhost:3000", "http://localhost:4000", "same-site", 403),
        ("shop.example", "null", "", 403),
        // What a page sends once its name points at this server.
        ("other.example:3000", "http://other.example:3000", "", 403),
        ("other.example", "http://other.example", "same-origin", 403),
        ("localhost.example", "http://localhost.example", "", 403),
        ("127.0.0.1.example", "http://127.0.0.1.example", "", 403),
    ] {
        let mut headers = vec![
            mcp::ACCEPT,
            ("host", host),
            ("origin", origin),
            ("sec-fetch-site", fetch_site),
        ];
        headers.retain(|(_, value)| !value.is_empty());
        for (line, body) in [
            ("POST /t/a", "{}".into()),
            ("POST /mcp", mcp::call_message("a", "{}")),
        ] {
            let reply = send(&app, line, &headers, body).await;
            assert_eq!(reply.status, status, "{line} {headers:?}");
            assert_eq!(reply.body.contains("trust_origin"), status == 403);
        }
    }
}
