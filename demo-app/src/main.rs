use std::{
    error::Error,
    io::{self, Write},
    net::SocketAddr,
    path::PathBuf,
};

use tracing::Level;
use tracing_subscriber::{filter::Targets, prelude::*};

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    // Output may go to a full disk, so a failure to write it is ignored.
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .log_internal_errors(false)
        .finish()
        // At the INFO level, rmcp writes three lines for each request.
        .with(
            Targets::new()
                .with_default(Level::INFO)
                .with_target("rmcp", Level::WARN),
        )
        .init();
    let options = leptos::config::get_configuration(None)?.leptos_options;
    let address = options.site_addr;
    let usage_database =
        std::env::var_os("USAGE_DATABASE").map_or("usage.sqlite".into(), PathBuf::from);
    let app = demo_app::server::router(options, &usage_database)?;
    let listener = tokio::net::TcpListener::bind(address)
        .await
        .map_err(|cause| format!("cannot listen on {address}: {cause}"))?;
    _ = writeln!(io::stdout(), "Serving http://{}", listener.local_addr()?);
    Ok(axum::serve(
        listener,
        app.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .await?)
}
