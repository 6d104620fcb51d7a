//! Everything that agents can do. A visitor without an agent never fetches a `#[lazy]` function.

use leptos::prelude::*;
use webmcp_leptos::{
    Paged, Paging, SharedTool,
    prelude::*,
    router::{Page, use_navigate_tool},
};

use crate::{
    api::{Like, Sign, get_entry, list_entries},
    book::Entry,
    error::BookError,
};

#[derive(Deserialize, JsonSchema)]
struct EntryId {
    /// The entry's id.
    id: u32,
}

/// These need no page, so the server offers them too. Visitors wrote what they return.
pub fn shared() -> [SharedTool; 2] {
    let list = async |paging: Paging| list_entries().await.map(|all| Json(paging.page_of(all)));
    let read = async |EntryId { id }| get_entry(id).await.map(Json);
    [
        SharedTool::new("list_entries", "List the entries, newest first", list)
            .output::<Paged<Entry>>()
            .read_only()
            .untrusted_content(),
        SharedTool::new("read_entry", "Read one entry", read)
            .output::<Entry>()
            .read_only()
            .untrusted_content(),
    ]
}

#[lazy]
pub(crate) fn site_tools(agents_may_write: RwSignal<bool>) {
    ToolError::translate(BookError::for_agents);
    use_tool_middleware(async move |call, next| {
        // `navigate` is not read-only, but it writes nothing in the book.
        let writes = !call.annotations().read_only && call.tool() != "navigate";
        if writes && !agents_may_write.get() {
            return Err(ToolError::failed(
                "The user has turned off \"Let agents write\".",
            ));
        }
        next.run().await
    });
    use_navigate_tool([
        Page::new("entries", "All entries, and the place to sign", "/"),
        Page::new(
            "entry",
            "One entry, and the place to like it",
            "/entries/:id",
        )
        .params::<EntryId>(),
    ]);
    for tool in shared() {
        use_webmcp_tool(tool);
    }
}

#[lazy]
pub(crate) fn list_tools(
    sign: ServerAction<Sign>,
    entries: Resource<Result<Vec<Entry>, BookError>>,
) {
    use_webmcp_tool(
        Tool::from_action("sign_guestbook", "Add a public entry", sign)
            .confirm(|Sign { draft }| format!("Publish \"{}\" as {}?", draft.message, draft.name))
            .wait_for(entries),
    );
}

#[lazy]
pub(crate) fn entry_tools(
    id: u32,
    like: ServerAction<Like>,
    entry: Resource<Result<Entry, BookError>>,
) {
    use_webmcp_tool(
        Tool::from_action("like_entry", "Like the entry that is shown", like)
            .choices("id", vec![id])
            .untrusted_content()
            .wait_for(entry),
    );
}
