//! A client-only to-do list that an agent can read and change. Run `trunk serve` in this folder.

use leptos::{ev::SubmitEvent, prelude::*};
use webmcp_leptos::prelude::*;

#[derive(Clone, PartialEq, Serialize)]
struct Todo {
    id: u32,
    text: String,
    done: bool,
}

#[derive(Deserialize, JsonSchema)]
struct Add {
    /// What needs doing.
    #[schemars(length(min = 1, max = 200))]
    text: String,
}

#[derive(Deserialize, JsonSchema)]
struct Mark {
    /// The to-do to change.
    id: u32,
    /// Whether it is done.
    done: bool,
}

#[component]
fn Todos() -> impl IntoView {
    let (todos, last_id) = (RwSignal::new(Vec::<Todo>::new()), StoredValue::new(0));
    let add = move |Add { text }| {
        *last_id.write_value() += 1;
        let id = last_id.get_value();
        todos.write().push(Todo {
            id,
            text,
            done: false,
        });
        Json(id)
    };
    let mark = move |Mark { id, done }| {
        if let Some(todo) = todos.write().iter_mut().find(|todo| todo.id == id) {
            todo.done = done;
        }
    };
    let clear = move || todos.write().retain(|todo| !todo.done);
    let done_count = move || todos.read().iter().filter(|todo| todo.done).count();
    let ids = move || {
        todos
            .get()
            .into_iter()
            .map(|todo| (todo.id, todo.text))
            .collect()
    };

    // The agent's tools are the functions that the buttons use.
    use_webmcp_tool(
        Tool::new("list_todos", "List the to-dos", move || Json(todos.get())).read_only(),
    );
    use_webmcp_tool(Tool::new("add_todo", "Add a to-do, and get its id", add));
    use_webmcp_tool(Tool::new("mark_todo", "Mark a to-do as done or not", mark).choices("id", ids));
    use_webmcp_tool(
        Tool::new("clear_done", "Delete the to-dos that are done", clear)
            .enabled(move || done_count() > 0)
            .confirm(move |_| format!("Delete the finished to-dos ({})?", done_count())),
    );

    let draft = RwSignal::new(String::new());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        add(Add {
            text: std::mem::take(&mut draft.write()),
        });
    };
    let row = move |Todo { id, text, done }| {
        let toggle = move |_| mark(Mark { id, done: !done });
        view! { <li><label><input type="checkbox" prop:checked=done on:change=toggle />{text}</label></li> }
    };
    view! {
        <form on:submit=submit>
            <label>"New to-do " <input required maxlength="200" bind:value=draft /></label>
            <button>"Add"</button>
        </form>
        <ul>{move || todos.get().into_iter().map(row).collect_view()}</ul>
        <button on:click=move |_| clear()>"Clear done"</button>
    }
}

fn main() {
    mount_to_body(Todos);
}
