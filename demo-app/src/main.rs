use std::{error::Error, net::SocketAddr, path::PathBuf};

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let options = leptos::config::get_configuration(None)?.leptos_options;
    let address = options.site_addr;
    let usage_database =
        std::env::var_os("USAGE_DATABASE").map_or("usage.sqlite".into(), PathBuf::from);
    let app = demo_app::server::router(options, &usage_database)?;
    let listener = tokio::net::TcpListener::bind(address)
        .await
        .map_err(|cause| format!("cannot listen on {address}: {cause}"))?;
    println!("Serving http://{}", listener.local_addr()?);
    Ok(axum::serve(
        listener,
        app.into_make_service_with_connect_info::<SocketAddr>(),
    )
    .await?)
}
