//! Builds what each part of the benchmark needs, and runs it.

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use crate::{
    build::{RELOCATIONS, Site, WASM, target_dir},
    setup,
};

const PARTS: [&str; 6] = ["size", "load", "speed", "features", "stress", "server"];

/// Each site's name, and the features of `bench-app` that make it.
const SIZE_VARIANTS: [(&str, &str); 17] = [
    ("bare", "csr"),
    ("explicit", "csr,explicit"),
    ("form", "csr,form"),
    ("typed", "csr,typed"),
    ("ten", "csr,ten"),
    ("confirm", "csr,confirm"),
    ("split-bare", "csr,lazy-bare"),
    ("split-tools", "csr,lazy-tools"),
    ("split-form", "csr,lazy,form"),
    ("split-typed", "csr,lazy,typed"),
    ("split-hook-bare", "csr,lazy-bare,panic-hook"),
    ("split-hook-tools", "csr,lazy-tools,panic-hook"),
    ("site-bare", "hydrate,site"),
    ("site-tools", "hydrate,site-tools"),
    ("split-site-bare", "hydrate,site,lazy-bare"),
    ("split-site-tools", "hydrate,site-tools,lazy"),
    ("split-site-lazy", "hydrate,site-lazy"),
];

/// The variants whose time to a first tool is measured.
const LOADED: [&str; 3] = ["typed", "split-typed", "split-tools"];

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
    let mut built = Vec::new();
    for &part in if parts.is_empty() { &PARTS } else { parts } {
        for (name, features) in sites_for(part) {
            if !built.contains(&name) {
                build(sh, name, features)?;
                built.push(name);
            }
        }
        match part {
            "server" => cmd!(sh, "cargo run --quiet --release -p bench-server").run()?,
            _ => cmd!(sh, "node bench/run.js {part}").run()?,
        }
    }
    Ok(())
}

fn sites_for(part: &str) -> Vec<(&'static str, &'static str)> {
    let variants = SIZE_VARIANTS.into_iter();
    match part {
        "server" => Vec::new(),
        "size" => variants.collect(),
        "load" => variants.filter(|(name, _)| LOADED.contains(name)).collect(),
        _ => vec![("workloads", "csr,workloads")],
    }
}

/// Builds one size variant, for a look at what it holds.
pub fn build_variant(sh: &Shell, wanted: &str) -> Result<()> {
    let variant = SIZE_VARIANTS.iter().find(|(name, _)| *name == wanted);
    let (name, features) = variant.context("there is no such variant")?;
    setup::rust(sh)?;
    setup::node_modules(sh, "bench")?;
    build(sh, name, features)
}

fn build(sh: &Shell, name: &str, features: &str) -> Result<()> {
    let for_splitting = name.starts_with("split").then_some(RELOCATIONS);
    cmd!(sh, "cargo rustc --quiet -p bench-app --target {WASM} --profile wasm-release --features {features} -- {for_splitting...}").run()?;
    let built = target_dir(sh)
        .join(WASM)
        .join("wasm-release/bench_app.wasm");
    let site = Site::bind(sh, &format!("bench-{name}"), &built)?;
    // A native build is many times faster than npm's.
    let wasm_opt =
        which::which("wasm-opt").unwrap_or("bench/node_modules/binaryen/bin/wasm-opt".into());
    for wasm in sh.read_dir(site.root.join("pkg"))? {
        if wasm
            .extension()
            .is_some_and(|extension| extension == "wasm")
        {
            cmd!(sh, "{wasm_opt} -Oz --strip-debug {wasm} -o {wasm}")
                .quiet()
                .run()?;
        }
    }
    Ok(())
}
