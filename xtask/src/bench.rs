//! Builds what each part of the benchmark needs, and runs it.

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    build::{Site, WASM, target_dir},
    setup,
};

const PARTS: [&str; 5] = ["size", "speed", "features", "stress", "server"];

/// Each site's name, and the features of `bench-app` that make it.
const SIZE_VARIANTS: [(&str, &str); 8] = [
    ("bare", "csr"),
    ("explicit", "csr,explicit"),
    ("form", "csr,form"),
    ("typed", "csr,typed"),
    ("ten", "csr,ten"),
    ("confirm", "csr,confirm"),
    ("hydrate-bare", "hydrate"),
    ("hydrate-typed", "hydrate,typed"),
];

pub fn run(sh: &Shell, parts: &[&str]) -> Result<()> {
    ensure!(
        parts.iter().all(|part| PARTS.contains(part)),
        "the benchmark's parts are {}",
        PARTS.join(", ")
    );
    setup::rust(sh)?;
    setup::chromium(sh)?;
    setup::node_modules(sh, "bench")?;
    sh.set_var("WEBMCP_TARGET", target_dir(sh));
    let mut has_workloads = false;
    for &part in if parts.is_empty() { &PARTS } else { parts } {
        match part {
            "server" => {
                cmd!(sh, "cargo run --quiet --release -p bench-server").run()?;
                continue;
            }
            "size" => SIZE_VARIANTS
                .iter()
                .try_for_each(|(name, features)| build(sh, name, features))?,
            _ if std::mem::replace(&mut has_workloads, true) => {}
            _ => build(sh, "workloads", "csr,workloads")?,
        }
        cmd!(sh, "node bench/run.js {part}").run()?;
    }
    Ok(())
}

fn build(sh: &Shell, name: &str, features: &str) -> Result<()> {
    cmd!(sh, "cargo build --quiet -p bench-app --target {WASM} --profile wasm-release --features {features}").run()?;
    let built = target_dir(sh)
        .join(WASM)
        .join("wasm-release/bench_app.wasm");
    let wasm = Site::bind(sh, &format!("bench-{name}"), &built)?
        .root
        .join("pkg/bench_app_bg.wasm");
    cmd!(
        sh,
        "node bench/node_modules/binaryen/bin/wasm-opt -Oz --strip-debug {wasm} -o {wasm}"
    )
    .quiet()
    .run()?;
    Ok(())
}
