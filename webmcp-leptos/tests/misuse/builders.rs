use leptos::prelude::*;
use webmcp_leptos::prelude::*;

#[derive(JsonSchema, Serialize)]
struct Total {}

fn a_fixed_question() {
    use_webmcp_tool(Tool::new("a", "d", || ()).confirm("Sure?"));
}

fn choices_of_another_kind() {
    use_webmcp_tool(Tool::new("a", "d", || ()).choices("size", vec![1.5]));
}

fn an_output_that_the_handler_does_not_give() {
    use_webmcp_tool(Tool::new("a", "d", || Json(1)).output::<Total>());
}

#[server]
async fn save(text: String) -> Result<(), ServerFnError> {
    Ok(drop(text))
}

fn a_server_function_without_a_schema() {
    use_webmcp_tool(Tool::from_action("a", "d", ServerAction::<Save>::new()));
}

fn main() {}
