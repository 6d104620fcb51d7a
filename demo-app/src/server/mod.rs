//! The axum side of the site.

pub mod carts;
mod feed;

use axum::{Extension, Router, middleware, routing::get};
use leptos::prelude::*;
use leptos_axum::{LeptosRoutes, file_and_error_handler, generate_route_list};
use leptos_meta::MetaTags;

use crate::{app::App, fixtures::FEED_PATH};

pub fn router(options: LeptosOptions) -> Router {
    let for_shell = options.clone();
    Router::new()
        .leptos_routes(&options, generate_route_list(App), move || shell(for_shell.clone()))
        .fallback(file_and_error_handler(shell))
        .layer(middleware::from_fn(carts::identify_visitor))
        .layer(Extension(carts::Carts::default()))
        .route(FEED_PATH, get(feed::serve))
        .with_state(options)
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
