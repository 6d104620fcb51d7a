//! Builds the benchmark's wasm variants and hands over to `bench/run.js`.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    build::{Site, WASM, target_dir},
    setup,
};

/// Each site's name, and the features of `bench-app` that make it.
const SIZE_VARIANTS: [(&str, &str); 5] = [
    ("bare", "csr"),
    ("explicit", "csr,explicit"),
    ("typed", "csr,typed"),
    ("ten", "csr,ten"),
    ("confirm", "csr,confirm"),
];

pub fn run(sh: &Shell, names: &[&str]) -> Result<()> {
    setup::rust(sh)?;
    setup::chromium(sh)?;
    setup::node_modules(sh, "bench")?;
    let wanted = |name| names.is_empty() || names.contains(&name);
    if wanted("size") {
        SIZE_VARIANTS.iter().try_for_each(|(name, features)| build(sh, name, features))?;
    }
    if names != ["size"] {
        build(sh, "workloads", "csr,workloads")?;
    }
    sh.set_var("WEBMCP_TARGET", target_dir(sh));
    cmd!(sh, "node bench/run.js {names...}").run()?;
    Ok(())
}

fn build(sh: &Shell, name: &str, features: &str) -> Result<()> {
    cmd!(sh, "cargo build --quiet -p bench-app --target {WASM} --profile wasm-release --features {features}").run()?;
    let built = target_dir(sh).join(WASM).join("wasm-release/bench_app.wasm");
    let wasm = Site::bind(sh, &format!("bench-{name}"), &built)?.root.join("pkg/bench_app_bg.wasm");
    cmd!(sh, "node bench/node_modules/binaryen/bin/wasm-opt -Oz --strip-debug {wasm} -o {wasm}").quiet().run()?;
    Ok(())
}
