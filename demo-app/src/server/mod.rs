//! The axum side of the site.

pub mod carts;
mod feed;

use std::{error::Error, path::Path};

use axum::{Extension, Router, middleware, routing::get};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_meta::MetaTags;
use webmcp_leptos::{
    analytics::{Collector, SqliteStore, StoreError},
    server::{Skill, Skills, ToolRouter},
};

use crate::{app::App, calendar, fixtures::FEED_PATH, origin::provide_origin};

/// The tools whose calls are counted.
const COUNTED: [&str; 15] = [
    "add_to_cart",
    "ask_question",
    "draft_message",
    "email_the_club",
    "filter_products",
    "find_player",
    "get_cart",
    "get_ground_facts",
    "go_to_section",
    "list_subscription_options",
    "navigate",
    "prepare_subscription",
    "remove_from_cart",
    "search_products",
    "subscribe_to_newsletter",
];

pub fn router(
    options: LeptosOptions,
    usage_database: &Path,
) -> Result<Router, Box<dyn Error + Send + Sync>> {
    let usage = Collector::new(usage_store(usage_database)?, COUNTED);
    let tools = ToolRouter::new("/api/tools", calendar::tools())?
        .with_context(provide_origin)
        .on_call(usage.observer())
        .mcp("/mcp");
    let skill = Skill::generate(
        "subscribe-to-fixtures",
        "Make a calendar link for Saltmarsh Rovers matches. Use when someone wants fixtures in their calendar.",
        "List the options, ask which matches are wanted, then prepare the subscription and give the user its URL.",
        &tools,
    )?;
    let for_shell = options.clone();
    Ok(Router::new()
        .leptos_routes(&options, generate_route_list(App), move || {
            shell(for_shell.clone())
        })
        .fallback(file_and_error_handler(shell))
        .layer(middleware::from_fn(carts::identify_visitor))
        .layer(Extension(carts::Carts::default()))
        .layer(Extension(usage.clone()))
        .route(FEED_PATH, get(feed::serve))
        .merge(tools.into_router())
        .merge(Skills::new([skill])?.into_router())
        .merge(usage.router(600))
        .with_state(options))
}

/// The figures matter less than the site, so a full or read-only disk does not stop it.
fn usage_store(path: &Path) -> Result<SqliteStore, StoreError> {
    const KEEP_DAYS: u16 = 400;
    SqliteStore::open(path, KEEP_DAYS).or_else(|cause| {
        tracing::error!(%cause, "Usage figures will be kept in memory only");
        SqliteStore::open(":memory:", KEEP_DAYS)
    })
}

fn shell(options: LeptosOptions) -> impl IntoView {
    view! {
        <!DOCTYPE html>
        <html lang="en">
            <head>
                <meta charset="utf-8" />
                <meta name="viewport" content="width=device-width, initial-scale=1" />
                <AutoReload options=options.clone() />
                <HydrationScripts options />
                <MetaTags />
            </head>
            <body>
                <App />
            </body>
        </html>
    }
}
