use serde_json::{Value, json};
use webmcp_leptos::{ErrorCode, Paged, Paging, prelude::*, testing::TestPage};

#[derive(Deserialize, JsonSchema)]
struct Count {
    /// Where to stop.
    below: u32,
    #[serde(flatten)]
    paging: Paging,
}

fn counter() -> TestPage {
    let count = |Count { below, paging }| Json(paging.page_of(0..below));
    TestPage::mount(|| use_webmcp_tool(Tool::new("count", "Count", count).output::<Paged<u32>>()))
}

fn count(page: &TestPage, input: Value) -> Value {
    page.call("count", input).unwrap().to_value()
}

#[test]
fn a_long_list_gives_its_start_its_total_and_the_way_to_the_rest() {
    let expected = json!({
        "items": Vec::from_iter(0..20),
        "total": 2000,
        "next_offset": 20,
        "note": "For the other 1980, call again with the same input and offset 20.",
    });
    assert_eq!(count(&counter(), json!({ "below": 2000 })), expected);
}

#[test]
fn following_next_offset_gives_each_item_once() {
    let page = counter();
    for (below, limit) in [(0, 5), (1, 1), (10, 5), (11, 5), (250, 100)] {
        let (mut seen, mut offset) = (Vec::new(), json!(0));
        while !offset.is_null() {
            let answer = count(
                &page,
                json!({ "below": below, "limit": limit, "offset": offset }),
            );
            assert_eq!(answer["total"], below);
            seen.extend_from_slice(answer["items"].as_array().unwrap());
            offset = answer["next_offset"].clone();
        }
        assert_eq!(json!(seen), json!(Vec::from_iter(0..below)));
    }
}

#[test]
fn an_offset_past_the_end_says_so() {
    let answer = count(&counter(), json!({ "below": 3, "offset": u32::MAX }));
    let note = "The offset is past the end. Give one below 3.";
    assert_eq!(answer, json!({ "items": [], "total": 3, "note": note }));
}

#[test]
fn the_limit_is_advertised_and_holds_with_or_without_a_schema() {
    let page = counter();
    let schema = page.tools()[0].input_schema().clone();
    assert_eq!(schema["required"], json!(["below"]));
    assert_eq!(schema["description"], Value::Null);
    assert_eq!(schema["properties"]["limit"]["maximum"], 100);
    assert_eq!(page.findings(), []);
    for limit in [0, 101] {
        let refusal = page.call("count", json!({ "below": 1, "limit": limit }));
        assert_eq!(refusal.unwrap_err().code(), ErrorCode::InvalidInput);
    }
    let unchecked: Paging = serde_json::from_value(json!({ "limit": 5000 })).unwrap();
    assert_eq!(unchecked.page_of(0..5000).items.len(), 100);
}
