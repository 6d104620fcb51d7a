use futures::executor::block_on;
use serde_json::json;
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
