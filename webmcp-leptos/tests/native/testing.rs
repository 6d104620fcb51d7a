use leptos::prelude::*;
use leptos_router::{
    components::{Route, Router, Routes},
    hooks::{use_location, use_params_map},
    path,
};
use serde_json::json;
use webmcp_leptos::{ErrorCode, ToolResult, prelude::*, testing::TestPage};

#[derive(Deserialize, JsonSchema)]
struct Pick {
    fruit: String,
}

#[component]
fn Stall(stock: ArcRwSignal<Vec<String>>) -> impl IntoView {
    let stock = RwSignal::from(stock);
    Effect::new(|| panic!("the component's own effects do not run"));
    use_webmcp_forms();
    use_webmcp_tool(
        Tool::new("buy", "Buy a fruit", async move |Pick { fruit }| {
            stock.write().retain(|other| *other != fruit)
        })
        .choices("fruit", stock)
        .confirm(|pick| format!("Buy a {}?", pick.fruit)),
    );
    view! { <p>{move || stock.get().join(", ")}</p> }
}

fn stall() -> (TestPage, ArcRwSignal<Vec<String>>) {
    let stock = ArcRwSignal::new(vec!["fig".to_owned(), "plum".into()]);
    (
        TestPage::mount(|| view! { <Stall stock=stock.clone() /> }),
        stock,
    )
}

fn code(result: ToolResult) -> ErrorCode {
    result.unwrap_err().code()
}

#[test]
fn with_nobody_to_ask_the_answer_is_no() {
    let (page, stock) = stall();
    assert_eq!(
        code(page.call("buy", json!({ "fruit": "fig" }))),
        ErrorCode::Declined
    );
    assert_eq!(stock.get_untracked().len(), 2);
}

#[test]
fn tools_follow_their_signals() {
    let (page, stock) = stall();
    page.on_confirm(|message| message == "Buy a fig?");
    assert_eq!(
        code(page.call("buy", json!({ "fruit": "plum" }))),
        ErrorCode::Declined
    );
    assert_eq!(
        page.call("buy", json!({ "fruit": "FIG" }))
            .unwrap()
            .as_str(),
        "ok"
    );
    assert_eq!(
        page.tools()[0].input_schema()["properties"]["fruit"]["enum"],
        json!(["plum"])
    );
    assert_eq!(
        code(page.call("buy", json!({ "fruit": "fig" }))),
        ErrorCode::InvalidInput
    );
    stock.set(Vec::new());
    assert_eq!(page.tools(), []);
}

#[test]
fn unmounting_removes_the_tools() {
    let (page, _) = stall();
    page.unmount();
    assert_eq!(page.tools(), []);
    assert_eq!(code(page.call("buy", json!({}))), ErrorCode::Unmounted);
}

#[test]
fn findings_are_those_of_the_panel() {
    let findings = stall().0.findings();
    assert_eq!(
        findings
            .iter()
            .map(|finding| (&*finding.subject, &*finding.problem))
            .collect::<Vec<_>>(),
        [("buy.fruit", "It has no description.")]
    );
}

#[test]
fn pages_on_other_threads_and_earlier_pages_are_not_seen() {
    let all_mounted = std::sync::Barrier::new(8);
    std::thread::scope(|threads| {
        for n in 0..8 {
            let all_mounted = &all_mounted;
            threads.spawn(move || {
                drop(stall());
                let page = TestPage::mount(move || {
                    use_webmcp_tool(Tool::new("number", "This thread's number", move || Json(n)))
                });
                all_mounted.wait();
                assert_eq!(
                    (
                        page.tools().len(),
                        page.call("number", json!({})).unwrap().to_value()
                    ),
                    (1, json!(n))
                );
            });
        }
    });
}

#[test]
fn an_action_runs_natively() {
    let page = TestPage::mount(|| {
        let action = Action::new(|pick: &Pick| std::future::ready(pick.fruit.to_uppercase()));
        use_webmcp_tool(Tool::from_action("shout", "Shout a fruit", action));
    });
    assert_eq!(
        page.call("shout", json!({ "fruit": "fig" }))
            .unwrap()
            .as_str(),
        "FIG"
    );
}

#[test]
#[should_panic = "hold Leptos's `SuppressResourceLoad`"]
fn a_resource_that_needs_a_browser_is_explained() {
    TestPage::mount(|| Resource::new(|| (), |()| async { js_sys::Date::now() }));
}

#[test]
#[should_panic = "a TestPage has no browser"]
fn a_handler_that_needs_a_browser_is_explained() {
    let clock = || use_webmcp_tool(Tool::new("now", "The time", || Json(js_sys::Date::now())));
    _ = TestPage::mount(clock).call("now", json!({}));
}

#[test]
fn a_handler_can_wait_on_a_runtime_that_the_test_has_entered() {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let _entered = runtime.enter();
    let nap = async || tokio::time::sleep(std::time::Duration::from_millis(1)).await;
    let page = TestPage::mount(|| use_webmcp_tool(Tool::new("nap", "Waits", nap)));
    assert_eq!(page.call("nap", json!({})).unwrap().as_str(), "ok");
}

#[test]
#[should_panic = "\"stuck\" has not answered"]
fn a_call_that_cannot_end_fails_the_test() {
    let page = TestPage::mount(|| {
        use_webmcp_tool(Tool::new("stuck", "Never answers", async || {
            std::future::pending::<()>().await
        }))
    });
    _ = page
        .time_limit(std::time::Duration::from_millis(10))
        .call("stuck", json!({}));
}

#[test]
fn the_lines_that_explain_choices_do_not_count_towards_a_budget() {
    let choices: Vec<_> = (0..20).map(|n| format!("page{n}")).collect();
    let lines: Vec<_> = choices
        .iter()
        .map(|choice| format!("{choice}: One of the site's pages"))
        .collect();
    let schema = json!({ "type": "object", "properties": { "page": { "enum": choices, "description": lines.join("\n") } } });
    let page =
        TestPage::mount(|| use_webmcp_tool(Tool::with_schema("go", "Go to a page", schema, || ())));
    assert_eq!(page.findings(), []);
}

#[component]
fn Named(#[prop(into)] name: String) -> impl IntoView {
    let calls = RwSignal::new(0);
    let count = move || {
        *calls.write() += 1;
        Json(calls.get())
    };
    use_webmcp_tool(Tool::new(name, "Count the calls", count));
    view! { <p>{calls}</p> }
}

fn names(page: &TestPage) -> Vec<String> {
    page.tools().iter().map(|tool| tool.name().into()).collect()
}

#[test]
fn every_descriptor_can_be_kept_as_a_snapshot() {
    let catalogue = serde_json::to_string_pretty(&stall().0.tools()).unwrap();
    insta::assert_snapshot!(catalogue);
}

#[test]
fn a_rendered_page_has_the_tools_of_its_branches_and_rows() {
    let page = TestPage::render("/", || {
        view! {
            <Show when=|| true><Named name="shown" /></Show>
            <Show when=|| false fallback=|| view! { <Named name="fallback" /> }>
                <Named name="hidden" />
            </Show>
            <For each=|| ["row_a", "row_b"] key=|name| *name let:name><Named name /></For>
            <Suspense><Named name="suspended" /> {|| view! { <Named name="unreached" /> }}</Suspense>
        }
    });
    assert_eq!(
        names(&page),
        ["fallback", "row_a", "row_b", "shown", "suspended"]
    );
    for expected in ["1", "2"] {
        assert_eq!(page.call("row_a", json!({})).unwrap().as_str(), expected);
    }
    page.unmount();
    assert_eq!(page.tools(), []);
}

#[test]
fn a_rendered_page_has_the_tools_of_the_route_at_its_url() {
    let order = || {
        let id = use_params_map().get_untracked().get("id").unwrap();
        view! { <Named name=format!("order_{id}") /> }
    };
    let app = move || {
        view! {
            <Router>
                <Routes fallback=|| ()>
                    <Route path=path!("") view=|| view! { <Named name="home" /> } />
                    <Route path=path!("orders/:id") view=order />
                </Routes>
            </Router>
        }
    };
    assert_eq!(names(&TestPage::render("/", app)), ["home"]);
    let page = TestPage::render("/orders/7", app);
    assert_eq!(page.call("order_7", json!({})).unwrap().as_str(), "1");
}

#[test]
fn a_component_finds_a_router_around_it() {
    let page = TestPage::mount(|| {
        let path = use_location().pathname;
        use_webmcp_tool(Tool::new("path", "The path", move || path.get()))
    });
    assert_eq!(page.call("path", json!({})).unwrap().as_str(), "/");
}

#[test]
fn lazy_tools_are_declared_and_middleware_wraps_them() {
    let page = TestPage::mount(|| {
        use_lazy_tools(|| async { _ = view! { <Named name="lazy" /> } });
        use_tool_middleware(async |call, next| {
            let answer = next.run().await?;
            Err(ToolError::failed(format!(
                "{} said {}",
                call.tool(),
                answer.as_str()
            )))
        });
    });
    assert_eq!(
        page.call("lazy", json!({})).unwrap_err().message(),
        "lazy said 1"
    );
}
