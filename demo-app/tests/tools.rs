//! Tools that need no server are tested without a browser.
#![cfg(not(target_arch = "wasm32"))]

use demo_app::{calendar, help::Help, origin::Origin};
use leptos::prelude::provide_context;
use serde_json::json;
use webmcp_leptos::{ErrorCode, testing::TestPage, use_webmcp_tool};

#[test]
fn the_faq_ranks_the_matching_answer_first() {
    let page = TestPage::mount(Help);
    let answers = page
        .call("ask_question", json!({ "question": "where do I park" }))
        .unwrap()
        .to_value();
    assert_eq!(answers[0]["question"], "Is there parking at the ground?");
    assert_eq!(page.findings(), []);
}

#[test]
fn a_calendar_is_prepared_or_its_fault_explained() {
    let page = TestPage::mount(|| {
        provide_context(Origin("https://rovers.example".into()));
        calendar::tools().map(use_webmcp_tool)
    });
    let feed = page
        .call(
            "prepare_subscription",
            json!({ "scope": "team", "team": "youth", "side": "home" }),
        )
        .unwrap()
        .to_value();
    assert_eq!(
        feed["matches"],
        json!(["Saltmarsh Rovers v Northfell United (Youth)"])
    );
    assert_eq!(
        feed["url"],
        "https://rovers.example/api/fixtures.ics?scope=team&team=youth&side=home&names=full"
    );

    let error = page
        .call("prepare_subscription", json!({ "city": "Eastwick" }))
        .unwrap_err();
    assert_eq!(error.code(), ErrorCode::InvalidInput);
    assert!(error.message().contains(r#"Did you mean "cities"?"#));
    assert_eq!(page.findings(), []);
}

#[cfg(feature = "ssr")]
#[test]
fn each_route_has_its_own_tools_beside_the_carts() {
    for (url, own) in [("/", "search_products"), ("/help", "ask_question")] {
        let page = TestPage::render(url, demo_app::app::App);
        let tools = page.tools();
        let mut expected = [
            "add_to_cart",
            "get_cart",
            "navigate",
            "remove_from_cart",
            own,
        ];
        expected.sort();
        assert_eq!(
            Vec::from_iter(tools.iter().map(|tool| tool.name())),
            expected
        );
        assert_eq!(page.findings(), []);
    }
}
