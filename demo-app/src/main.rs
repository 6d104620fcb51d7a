#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let options = leptos::config::get_configuration(None)?.leptos_options;
    let listener = tokio::net::TcpListener::bind(options.site_addr)
        .await
        .map_err(|cause| format!("cannot listen on {}: {cause}", options.site_addr))?;
    println!("Serving http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, demo_app::server::router(options)).await?)
}
