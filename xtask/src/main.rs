//! The project's commands. Each installs what it lacks.

mod bench;
mod build;
mod next;
mod setup;

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use self::build::{RELOCATIONS, Site, WASM};

const USAGE: &str = "usage:
  cargo xtask demo [--port N]   build the demo and serve it on 127.0.0.1
  cargo xtask test              run every check and test
  cargo xtask e2e [ARGS]        run only the browser tests; ARGS go to Playwright
  cargo xtask next [ARGS]       run the tests against Leptos's next release
  cargo xtask bench [PARTS]     measure: size, load, speed, features, stress, server
  cargo xtask variant NAME      build one of the size benchmark's apps";

/// One feature set for every native build, so that they share their dependencies.
const NATIVE: [&str; 2] = ["--features", "demo-app/ssr,fixture/ssr"];

const TESTED: [&str; 6] = ["-p", "webmcp-leptos", "-p", "demo-app", "-p", "fixture"];

/// The guestbook's page with the library features of the split demo, so that the two share their dependencies.
const GUESTBOOK: [&str; 4] = [
    "-p",
    "guestbook",
    "--features",
    "hydrate,webmcp-leptos/devtools,webmcp-leptos/manifest,webmcp-leptos/analytics",
];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let sh = Shell::new()?;
    sh.change_dir(std::env::var("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?);
    sh.change_dir(
        sh.current_dir()
            .parent()
            .context("xtask is outside a workspace")?,
    );
    match arguments[..] {
        ["demo"] => demo(&sh, 3000),
        ["demo", "--port", port] => demo(
            &sh,
            port.parse()
                .with_context(|| format!("`{port}` is not a port"))?,
        ),
        ["test"] => test(&sh),
        ["e2e", ref rest @ ..] => setup::rust(&sh).and_then(|()| browser_tests(&sh, rest)),
        ["next", ref rest @ ..] => test_next(&sh, rest),
        ["variant", name] => bench::build_variant(&sh, name),
        ["bench", ref names @ ..] => bench::run(&sh, names),
        _ => bail!(USAGE),
    }
}

fn demo(sh: &Shell, port: u16) -> Result<()> {
    setup::rust(sh)?;
    cmd!(sh, "cargo build -p demo-app --features ssr").run()?;
    cmd!(
        sh,
        "cargo build -p demo-app --lib --target {WASM} --features hydrate"
    )
    .run()?;
    let site = Site::assemble(sh, "demo", "demo_app", "demo-app/public")?;
    println!(
        "\nTo turn WebMCP on, enable chrome://flags/#enable-webmcp-testing, or start Chrome with"
    );
    println!(
        "--enable-features=WebMCP. Without it, the page's \"WebMCP\" button still runs every tool.\n"
    );
    let server = build::target_dir(sh).join("debug/demo-server");
    cmd!(sh, "{server}")
        .env("LEPTOS_OUTPUT_NAME", "demo_app")
        .env(
            "USAGE_DATABASE",
            build::target_dir(sh).join("demo-usage.sqlite"),
        )
        .env("LEPTOS_SITE_ROOT", site.root)
        .env("LEPTOS_SITE_ADDR", format!("127.0.0.1:{port}"))
        .quiet()
        .run()?;
    Ok(())
}

fn test(sh: &Shell) -> Result<()> {
    setup::rust(sh)?;
    setup::rust_linters(sh)?;
    setup::node_modules(sh, "e2e")?;
    cmd!(sh, "cargo fmt --all --check").run()?;
    cmd!(sh, "npm run --prefix e2e lint").run()?;
    let (native, tested, deny) = (NATIVE, TESTED, ["--", "-D", "warnings"]);
    cmd!(
        sh,
        "cargo clippy --workspace --all-targets {native...} --features guestbook/ssr {deny...}"
    )
    .run()?;
    let in_browser = [
        "-p",
        "webmcp-leptos",
        "-p",
        "demo-app",
        "-p",
        "fixture",
        "-p",
        "bench-app",
    ];
    let features = "demo-app/hydrate,fixture/hydrate,bench-app/workloads,bench-app/ten,bench-app/confirm,bench-app/explicit,bench-app/form,bench-app/site-tools";
    cmd!(
        sh,
        "cargo clippy --all-targets --target {WASM} {in_browser...} --features {features} {deny...}"
    )
    .run()?;
    let guestbook = GUESTBOOK;
    cmd!(sh, "cargo clippy {guestbook...} --target {WASM} {deny...}").run()?;
    cmd!(
        sh,
        "cargo clippy -p thaw-form --target {WASM} --features csr {deny...}"
    )
    .run()?;
    // Each feature alone, where it runs.
    let for_pages = [
        "",
        "schemars",
        "router",
        "lazy",
        "devtools",
        "meta",
        "manifest",
        "analytics",
    ]
    .map(|feature| (feature, &["--target", WASM][..]));
    for (feature, target) in for_pages.into_iter().chain(
        ["testing", "server", "axum", "leptos_axum", "mcp", "sqlite"]
            .map(|feature| (feature, &[][..])),
    ) {
        cmd!(sh, "cargo clippy -p webmcp-leptos {target...} --no-default-features --features={feature} {deny...}")
            .run()?;
    }
    cmd!(sh, "cargo doc -p webmcp-leptos --all-features --no-deps")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?;
    cmd!(sh, "cargo test {tested...} {native...}").run()?;
    browser_tests(sh, &[])
}

/// The browser tests run even if a native one fails, as the point is to learn what differs.
fn test_next(sh: &Shell, arguments: &[&str]) -> Result<()> {
    setup::rust(sh)?;
    next::enter_copy(sh)?;
    let (native, tested) = (NATIVE, TESTED);
    let skipped = ["--", "--skip", "compiler_messages"];
    let natively = cmd!(
        sh,
        "cargo test --no-fail-fast --tests {tested...} {native...} {skipped...}"
    )
    .run();
    // Thaw has no release for the next Leptos.
    let arguments = [arguments, &["--grep-invert", "Thaw"]].concat();
    browser_tests_without_thaw(sh, &arguments).and(natively.map_err(Into::into))
}

fn browser_tests(sh: &Shell, arguments: &[&str]) -> Result<()> {
    cmd!(
        sh,
        "cargo build -p thaw-form --target {WASM} --features csr"
    )
    .run()?;
    let thaw_form = build::target_dir(sh)
        .join(WASM)
        .join("debug/thaw_form.wasm");
    Site::bind(sh, "thaw-form", &thaw_form)?;
    browser_tests_without_thaw(sh, arguments)
}

/// Builds every app but the Thaw form, and runs the tests that `arguments` select.
fn browser_tests_without_thaw(sh: &Shell, arguments: &[&str]) -> Result<()> {
    setup::chromium(sh)?;
    setup::firefox(sh)?;
    setup::node_modules(sh, "e2e")?;
    let (native, tested, guestbook) = (NATIVE, TESTED, GUESTBOOK);
    cmd!(
        sh,
        "cargo build {tested...} -p guestbook --bins {native...} --features guestbook/ssr"
    )
    .run()?;
    cmd!(
        sh,
        "cargo build -p demo-app -p fixture --lib --target {WASM} --features hydrate"
    )
    .run()?;
    Site::assemble(sh, "demo", "demo_app", "demo-app/public")?;
    Site::assemble(sh, "fixture", "fixture", "e2e/fixture/public")?;
    cmd!(
        sh,
        "cargo build -p demo-app -p todo --lib --bins --target {WASM} --features csr"
    )
    .run()?;
    Site::assemble(sh, "demo-csr", "demo_app", "demo-app/public")?;
    Site::bind(
        sh,
        "todo",
        &build::target_dir(sh).join(WASM).join("debug/todo.wasm"),
    )?;
    cmd!(
        sh,
        "cargo rustc -p demo-app --lib --target {WASM} --features hydrate,lazy -- {RELOCATIONS}"
    )
    .run()?;
    Site::assemble(sh, "demo-split", "demo_app", "demo-app/public")?;
    cmd!(
        sh,
        "cargo rustc {guestbook...} --lib --target {WASM} -- {RELOCATIONS}"
    )
    .run()?;
    Site::assemble(sh, "guestbook", "guestbook", "examples/guestbook/public")?;
    sh.set_var("WEBMCP_TARGET", build::target_dir(sh));
    let _in_e2e = sh.push_dir("e2e");
    cmd!(sh, "npx playwright test {arguments...}").run()?;
    Ok(())
}
