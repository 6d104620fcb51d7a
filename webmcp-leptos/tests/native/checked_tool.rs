use std::time::Duration;

use futures::executor::block_on;
use leptos::prelude::{provide_context, use_context};
use serde_json::json;
use tokio::{
    sync::mpsc::{UnboundedSender, unbounded_channel},
    time::{sleep, timeout},
};
use webmcp_leptos::{prelude::*, server::CheckedTool};

#[derive(Deserialize, JsonSchema)]
struct Share {
    people: u8,
}

fn share() -> CheckedTool {
    let tool = SharedTool::new("share", "Share 12", |Share { people }| Json(12 / people));
    CheckedTool::new(tool.read_only().max_input_bytes(20)).unwrap()
}

#[test]
fn its_descriptor_is_what_a_host_is_told() {
    let descriptor = share().descriptor();
    assert_eq!(descriptor["description"], "Share 12");
    assert_eq!(descriptor["inputSchema"]["required"], json!(["people"]));
    assert_eq!(descriptor["annotations"]["readOnlyHint"], true);
}

#[test]
fn a_call_is_limited_repaired_and_validated_and_its_panic_stays_private() {
    let call = |input: &[u8]| block_on(share().call(input, || ()));
    assert_eq!(call(br#"{"people":"4"}"#).unwrap().as_str(), "3");
    for (input, cause) in [
        (&b""[..], "people"),
        (b"{", "not valid JSON"),
        (b"\"\xff\"", "not UTF-8"),
        (br#"{"people":         4}"#, "limit of 20 bytes"),
        (br#"{"people":0}"#, "The tool failed on the server."),
    ] {
        let error = call(input).unwrap_err();
        assert!(error.message().contains(cause), "{error:?}");
    }
}

#[test]
fn a_tool_that_cannot_be_defined_is_refused() {
    let error = CheckedTool::new(SharedTool::new("a b", "d", || ())).unwrap_err();
    assert!(error.to_string().contains("\"a b\" cannot be served"));
}

#[tokio::test(start_paused = true)]
async fn a_call_that_is_dropped_runs_to_its_end_only_if_it_writes() {
    for read_only in [false, true] {
        let slow = async || {
            let written = use_context::<UnboundedSender<()>>().unwrap();
            sleep(Duration::from_secs(2)).await;
            written.send(()).unwrap();
        };
        let tool = SharedTool::new("slow", "Takes its time", slow);
        let tool = CheckedTool::new(if read_only { tool.read_only() } else { tool }).unwrap();
        let (written, mut writes) = unbounded_channel::<()>();
        let call = tool.call(b"", || provide_context(written));
        assert!(timeout(Duration::from_secs(1), call).await.is_err());
        assert_eq!(writes.recv().await.is_none(), read_only);
    }
}
