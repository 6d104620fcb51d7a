use webmcp_leptos::prelude::*;

#[derive(Deserialize)]
struct NoSchema {}

fn too_many_arguments() {
    use_webmcp_tool(Tool::new("a", "d", |_: u8, _: u8, _: u8| "ok"));
}

fn a_result_without_json() {
    use_webmcp_tool(Tool::new("a", "d", || vec![1]));
}

fn an_input_without_a_schema() {
    use_webmcp_tool(Tool::new("a", "d", |_: NoSchema| "ok"));
}

fn main() {}
