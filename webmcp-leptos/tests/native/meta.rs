use leptos::prelude::*;
use leptos_meta::{ServerMetaContext, provide_meta_context};
use webmcp_leptos::WebMcpMeta;

#[test]
fn tokens_and_the_marker_go_in_the_head() {
    // Leptos has one executor per process, and the other tests need the one that this sets.
    drop(webmcp_leptos::testing::TestPage::mount(|| ()));
    let owner = Owner::new();
    let (context, output) = ServerMetaContext::new();
    owner.with(|| {
        provide_context(context);
        provide_meta_context();
        view! { <WebMcpMeta tokens=["one", "", "t\"wo"] /> }.to_html()
    });
    let shell =
        futures::stream::iter(["<html><head><!--HEAD--></head><body></body></html>".to_owned()]);

    let html: String = futures::executor::block_on(async {
        futures::StreamExt::collect(output.inject_meta_context(shell).await).await
    });
    let expected = r#"<meta http-equiv="origin-trial" content="one"><meta http-equiv="origin-trial" content="t&quot;wo"><meta name="webmcp" content="enabled"></head>"#;
    assert!(html.contains(expected), "{html}");
}
