//! Serves the pages, and the shared tools at `/api/tools` and `/mcp`.

use axum::Router;
use guestbook::{
    app::{App, shell},
    book::Book,
    error::BookError,
    tools,
};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use tokio::net::TcpListener;
use webmcp_leptos::{ToolError, server::ToolRouter};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = get_configuration(None)?.leptos_options;
    let listener = TcpListener::bind(options.site_addr).await?;

    let book = Book::default();
    let provide_book = move || provide_context(book.clone());

    ToolError::translate(BookError::for_agents);
    let tools = ToolRouter::new("/api/tools", tools::shared())?
        .with_context(provide_book.clone())
        .mcp("/mcp");

    let page = {
        let options = options.clone();
        move || shell(options.clone())
    };
    let app = Router::new()
        .leptos_routes_with_context(&options, generate_route_list(App), provide_book, page)
        .merge(tools.into_router())
        .fallback(file_and_error_handler(shell))
        .with_state(options);

    println!("Listening on http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}
