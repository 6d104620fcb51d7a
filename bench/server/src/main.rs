//! The server's side of the benchmark: HTTP throughput on loopback, and the cost to a render.

mod bare_mcp;

use std::{
    error::Error,
    net::SocketAddr,
    time::{Duration, Instant},
};

use axum::routing::post;
use leptos::prelude::*;
use tokio::{
    io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader},
    net::{TcpListener, TcpStream},
    runtime::Builder,
};
use webmcp_leptos::{prelude::*, server::ToolRouter};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const CONNECTIONS: usize = 32;
const ROUND: Duration = Duration::from_millis(700);
const ROUNDS: usize = 7;

#[derive(Deserialize, JsonSchema)]
struct Order {
    items: Vec<Line>,
}

#[derive(Deserialize, JsonSchema)]
struct Line {
    sku: String,
    qty: u32,
}

#[derive(Serialize)]
struct Receipt {
    pence: usize,
}

fn price(order: Order) -> Receipt {
    Receipt {
        pence: order
            .items
            .iter()
            .map(|line| line.sku.len() * line.qty as usize)
            .sum(),
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Sends `request` over one connection until the round ends. Anything but a price is an error.
async fn connection(address: SocketAddr, request: String, end: Instant) -> Outcome<usize> {
    let (mut stream, mut line, mut answered) = (
        BufReader::new(TcpStream::connect(address).await?),
        String::new(),
        0,
    );
    while Instant::now() < end {
        stream.write_all(request.as_bytes()).await?;
        line.clear();
        while !line.ends_with("\r\n\r\n") && stream.read_line(&mut line).await? > 0 {}
        let length = line
            .split("content-length: ")
            .nth(1)
            .filter(|_| line.starts_with("HTTP/1.1 200"))
            .ok_or(line.clone())?;
        let mut answer = vec![0; length.lines().next().unwrap_or_default().parse()?];
        stream.read_exact(&mut answer).await?;
        // MCP answers a failure with a 200 too.
        let answer = String::from_utf8(answer)?;
        if !answer.contains("pence") {
            return Err(answer.into());
        }
        answered += 1;
    }
    Ok(answered)
}

async fn requests_per_second(address: SocketAddr, path: &str, body: &str) -> Outcome<f64> {
    let request = format!(
        "POST {path} HTTP/1.1\r\nhost: localhost\r\naccept: application/json, text/event-stream\r\ncontent-type: application/json\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    );
    let start = Instant::now();
    let connections: Vec<_> = (0..CONNECTIONS)
        .map(|_| tokio::spawn(connection(address, request.clone(), start + ROUND)))
        .collect();
    let mut answered = 0;
    for connection in connections {
        answered += connection.await??;
    }
    Ok(answered as f64 / start.elapsed().as_secs_f64())
}

/// A path, and the body to post to it.
type Target = (&'static str, String);

/// Prints a table whose columns are the `targets` for an order. The first is the `baseline`.
async fn compare(
    address: SocketAddr,
    baseline: &str,
    targets: fn(&str) -> [Target; 3],
) -> Outcome<()> {
    println!(
        "\n| Requests per second | {baseline} | Read-only tool | Writing tool |\n| --- | --- | --- | --- |"
    );
    for items in [1, 10, 1000] {
        let lines: Vec<_> = (0..items)
            .map(|n| format!(r#"{{"sku":"sku-{n}","qty":{n}}}"#))
            .collect();
        let targets = targets(&format!(r#"{{"items":[{}]}}"#, lines.join(",")));
        let mut samples = [(); 3].map(|()| Vec::new());
        for _ in 0..ROUNDS {
            for ((path, body), samples) in targets.iter().zip(&mut samples) {
                samples.push(requests_per_second(address, path, body).await?);
            }
        }
        let [plain, read, write] = samples.map(median);
        println!(
            "| Items: {items} | {plain:.0} | {read:.0} ({:.0}%) | {write:.0} ({:.0}%) |",
            100.0 * read / plain,
            100.0 * write / plain
        );
    }
    Ok(())
}

fn over_rest(order: &str) -> [Target; 3] {
    ["/plain", "/tools/read", "/tools/write"].map(|path| (path, order.into()))
}

fn over_mcp(order: &str) -> [Target; 3] {
    [("/bare", "read"), ("/mcp", "read"), ("/mcp", "write")].map(|(path, tool)| {
        let params = format!(r#"{{"name":"{tool}","arguments":{order}}}"#);
        let call = format!(r#"{{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{params}}}"#);
        (path, call)
    })
}

async fn load(address: SocketAddr) -> Outcome<()> {
    compare(address, "Plain axum handler", over_rest).await?;
    compare(address, "Bare rmcp server", over_mcp).await
}

fn render_micros(rows: usize, with_tools: bool) -> f64 {
    let row = |n| {
        if with_tools {
            use_webmcp_tool(Tool::new(format!("t{n}"), "Price an order", |order| {
                Json(price(order))
            }));
        }
        view! { <li>{n}</li> }
    };
    let time = |_| {
        let start = Instant::now();
        std::hint::black_box(Owner::new().with(|| (0..rows).map(row).collect_view().to_html()));
        start.elapsed().as_secs_f64() * 1e6
    };
    median((0..201).map(time).collect())
}

/// The server has one thread and the client another, so that each has a core.
fn main() -> Outcome<()> {
    println!("\n| Server render, µs | No tools | A tool in each row |\n| --- | --- | --- |");
    for rows in [100, 1000] {
        println!(
            "| Rows: {rows} | {:.0} | {:.0} |",
            render_micros(rows, false),
            render_micros(rows, true)
        );
    }

    let tool = |name| SharedTool::new(name, "Price an order", |order| Json(price(order)));
    let app = ToolRouter::new("/tools", [tool("read").read_only(), tool("write")])?
        .mcp("/mcp")
        .into_router()
        .route_service("/bare", bare_mcp::service())
        .route(
            "/plain",
            post(async |axum::Json(order)| axum::Json(price(order))),
        );
    let server = Builder::new_current_thread().enable_all().build()?;
    let listener = server.block_on(TcpListener::bind("127.0.0.1:0"))?;
    let address = listener.local_addr()?;
    std::thread::spawn(move || server.block_on(async { axum::serve(listener, app).await }));
    Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(load(address))
}
