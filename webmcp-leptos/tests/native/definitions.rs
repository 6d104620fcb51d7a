//! The shapes of definition that compile, and what each answers.

use std::collections::BTreeMap;

use leptos::prelude::*;
use serde_json::json;
use webmcp_leptos::{ErrorCode, IntoToolResult, prelude::*, testing::TestPage};

#[derive(Deserialize, JsonSchema)]
struct Pick {
    size: String,
}

#[test]
fn choices_may_be_plain_strs_and_a_handler_may_take_only_its_context() {
    let page = TestPage::mount(|| {
        let pick = Tool::new("pick", "d", |Pick { size }| size);
        use_webmcp_tool(pick.choices("size", vec!["S", "M"]));
        let caller = |call: ToolContext| format!("{:?}", call.caller());
        use_webmcp_tool(Tool::new("caller", "d", caller));
        use_webmcp_tool(SharedTool::new("shared", "d", async |call: ToolContext| {
            Json(call.id() > 0)
        }));
    });
    assert_eq!(
        page.call("pick", json!({ "size": "m" })).unwrap().as_str(),
        "M"
    );
    let refused = page.call("pick", json!({ "size": "L" })).unwrap_err();
    assert_eq!(refused.code(), ErrorCode::InvalidInput);
    assert_eq!(page.call("caller", json!({})).unwrap().as_str(), "Page");
    assert_eq!(page.call("shared", json!({})).unwrap().as_str(), "true");
}

#[test]
fn an_output_schema_is_advertised_for_a_plain_or_a_fallible_answer() {
    #[derive(JsonSchema, Serialize)]
    struct Total {
        cents: u8,
    }
    let page = TestPage::mount(|| {
        use_webmcp_tool(Tool::new("a", "d", || Json(Total { cents: 1 })).output::<Total>());
        let fallible = async || Ok::<_, ToolError>(Json(Total { cents: 1 }));
        use_webmcp_tool(
            SharedTool::new("b", "d", fallible)
                .read_only()
                .output::<Total>(),
        );
    });
    let required =
        |tool: &webmcp_leptos::RegisteredTool| tool.output_schema().unwrap()["required"].clone();
    let both: Vec<_> = page.tools().iter().map(required).collect();
    assert_eq!(both, [json!(["cents"]), json!(["cents"])]);
}

#[test]
fn a_serialized_err_is_a_failure_and_a_map_with_that_key_is_not() {
    let message = |result: webmcp_leptos::ToolResult| result.unwrap_err().message().to_owned();
    assert_eq!(
        message(Json(Err::<(), _>("Sold out")).into_tool_result()),
        "Sold out"
    );
    let nested = Json(Ok::<_, ()>(Err::<(), _>(["a", "b"])));
    assert_eq!(message(nested.into_tool_result()), r#"["a","b"]"#);
    assert!(
        Json(BTreeMap::from([("Err", 1)]))
            .into_tool_result()
            .is_ok()
    );
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("Only {0} are left.")]
struct OutOfStock(u32);

#[test]
fn an_apps_error_is_translated_for_handlers_and_actions() {
    let page = TestPage::mount(|| {
        ToolError::translate(|error: &OutOfStock| {
            let refusal = ToolError::failed(error.to_string()).with_app_code("out_of_stock");
            refusal.with_field("size", "is sold out")
        });
        use_webmcp_tool(Tool::new("handler", "d", |_: Pick| {
            Err::<(), _>(OutOfStock(2))
        }));
        let action = Action::new(|_: &Pick| async { Err::<(), _>(OutOfStock(2)) });
        use_webmcp_tool(Tool::from_action("action", "d", action));
    });
    let expected = json!({
        "isError": true,
        "code": "failed",
        "app_code": "out_of_stock",
        "fields": { "size": "is sold out" },
        "content": [{ "type": "text", "text": "Only 2 are left.\n- size: is sold out" }],
    });
    for tool in ["handler", "action"] {
        let wire = page
            .call(tool, json!({ "size": "S" }))
            .unwrap_err()
            .to_wire();
        assert_eq!(
            serde_json::from_str::<serde_json::Value>(&wire).unwrap(),
            expected
        );
    }
}

#[test]
fn the_question_mark_takes_an_error_that_borrows() {
    fn read(count: &std::sync::Mutex<u8>) -> Result<u8, ToolError> {
        Ok(*count.lock()?)
    }
    assert_eq!(read(&7.into()), Ok(7));
}

#[test]
fn a_lost_request_has_an_unknown_outcome_and_a_refused_one_does_not() {
    let message = |error: ServerFnError| {
        let answer = Err::<(), _>(error).into_tool_result();
        answer.unwrap_err().message().to_owned()
    };
    let lost = message(ServerFnError::Request("Failed to fetch".into()));
    assert!(lost.contains("its outcome is unknown"), "{lost}");
    let refused = message(ServerFnError::new("Sold out."));
    assert!(refused.ends_with("Sold out."), "{refused}");
}
