//! The pages. Each hands its actions to its tools, so an agent's call does what a click does.

use leptos::prelude::*;
use leptos_meta::{MetaTags, Title, provide_meta_context};
use leptos_router::{
    components::{A, Route, Router, Routes},
    hooks::use_params_map,
    path,
};
use webmcp_leptos::{WebMcpMeta, prelude::*, router::track_routing};

use crate::{
    api::{Like, Sign, get_entry, list_entries},
    book::{Entry, MAX_MESSAGE, MAX_NAME},
    error::BookError,
    tools::{entry_tools, list_tools, site_tools},
};

pub fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <link rel="icon" href="data:," />
                <link rel="stylesheet" href="/style.css" />
                <HydrationScripts options />
                <MetaTags />
            </head>
            <body><App /></body>
        </html>
    }
}

#[component]
pub fn App() -> impl IntoView {
    provide_meta_context();
    view! {
        <Title text="Guestbook" />
        <WebMcpMeta />
        <Router set_is_routing=track_routing()>
            <Header />
            <main>
                <Routes fallback=|| "There is no such page.">
                    <Route path=path!("/") view=ListPage />
                    <Route path=path!("/entries/:id") view=EntryPage />
                </Routes>
            </main>
        </Router>
    }
}

#[component]
fn Header() -> impl IntoView {
    let agents_may_write = RwSignal::new(true);
    // `navigate` needs the router's context, so this is not in `App`.
    use_lazy_tools(move || site_tools(agents_may_write));
    view! {
        <header>
            <h1><A href="/">"Guestbook"</A></h1>
            <label><input type="checkbox" bind:checked=agents_may_write />" Let agents write"</label>
        </header>
    }
}

#[component]
fn ListPage() -> impl IntoView {
    let sign = ServerAction::<Sign>::new();
    let entries = Resource::new(move || sign.version().get(), |_| list_entries());
    use_lazy_tools(move || list_tools(sign, entries));

    let row = |entry: Entry| {
        let href = format!("/entries/{}", entry.id);
        view! { <li><A href>{entry.name}</A>": "{entry.message}</li> }
    };
    let list = move || {
        Suspend::new(async move {
            match entries.await {
                Ok(all) => view! { <ul>{all.into_iter().map(row).collect_view()}</ul> }.into_any(),
                Err(error) => alert(error).into_any(),
            }
        })
    };
    view! {
        <ActionForm action=sign>
            <label>"Name" <input name="name" required maxlength=MAX_NAME /></label>
            <label>"Message" <input name="message" required maxlength=MAX_MESSAGE /></label>
            <button>"Sign"</button>
        </ActionForm>
        {move || sign.value().get()?.err().map(alert)}
        <Transition fallback=|| "Loading…">{list}</Transition>
    }
}

#[component]
fn EntryPage() -> impl IntoView {
    let params = use_params_map();
    let id = move || params.read().get_str("id")?.parse().ok();
    let like = ServerAction::<Like>::new();
    let entry = Resource::new(
        move || (id().unwrap_or(0), like.version().get()),
        |(id, _)| get_entry(id),
    );
    let details = move || {
        Suspend::new(async move {
            match entry.await {
                Ok(shown) => view! { <Details shown like entry /> }.into_any(),
                Err(error) => alert(error).into_any(),
            }
        })
    };
    view! {
        <Transition fallback=|| "Loading…">{details}</Transition>
        {move || like.value().get()?.err().map(alert)}
    }
}

/// Its tool is under the `<Transition>`, so a call waits while another entry is loading.
#[component]
fn Details(
    shown: Entry,
    like: ServerAction<Like>,
    entry: Resource<Result<Entry, BookError>>,
) -> impl IntoView {
    let id = shown.id;
    use_lazy_tools(move || entry_tools(id, like, entry));
    view! {
        <h2>{shown.name}</h2>
        <p>{shown.message}</p>
        <ActionForm action=like>
            <input type="hidden" name="id" value=id />
            <button>"Like (" {shown.likes} ")"</button>
        </ActionForm>
    }
}

fn alert(error: BookError) -> impl IntoView {
    view! { <p role="alert">{error.to_string()}</p> }
}
