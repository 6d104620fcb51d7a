//! Checks on input and on definitions, as an app meets them.
#![cfg(all(feature = "schemars", feature = "testing", not(target_arch = "wasm32")))]

use garde::Validate;
use serde_json::json;
use webmcp_leptos::{ErrorCode, prelude::*, testing::TestPage};

#[derive(Deserialize, JsonSchema, Validate)]
struct SignUp {
    #[garde(length(min = 3), custom(is_free))]
    name: String,
}

fn is_free(name: &str, _: &()) -> garde::Result {
    match name {
        "admin" => Err(garde::Error::new("is taken")),
        _ => Ok(()),
    }
}

#[test]
fn one_line_enforces_a_validators_own_rules() {
    let page = TestPage::mount(|| {
        let tool = Tool::new("sign_up", "Sign up", |input: SignUp| input.name)
            .check(|input| input.validate().map_err(|report| report.to_string()));
        use_webmcp_tool(tool);
    });
    let call = |name| page.call("sign_up", json!({ "name": name }));
    assert_eq!(call("ann").unwrap().as_str(), "ann");
    assert!(
        call("a")
            .unwrap_err()
            .message()
            .contains("at least 3 characters")
    );
    let error = call("admin").unwrap_err();
    assert_eq!(
        (error.code(), error.message().trim()),
        (ErrorCode::InvalidInput, "name: is taken")
    );
}

#[test]
fn findings_name_what_a_model_api_would_refuse_and_only_the_author_can_mend() {
    let list = json!({ "type": "array", "description": "Some tags" });
    let schema = json!({ "properties": { "tags[]": list, "tags": list } });
    let page = TestPage::mount(|| {
        use_webmcp_tool(Tool::with_schema("post.tag", "Tag a post", schema, || ()))
    });
    let subjects: Vec<_> = page
        .findings()
        .into_iter()
        .map(|finding| finding.subject)
        .collect();
    assert_eq!(subjects, ["post.tag", "post.tag.tags[]"]);
}
