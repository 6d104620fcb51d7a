use webmcp_leptos::prelude::*;

#[derive(Deserialize)]
struct NoSchema {}

fn main() {
    let _ = Tool::new("a", "Too many arguments", |_: u8, _: u8, _: u8| "ok");
    let _ = Tool::new("b", "A result without Json", || vec![1]);
    let _ = Tool::new("c", "An input without a schema", |_: NoSchema| "ok");
}
