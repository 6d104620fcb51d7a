//! Finds or installs the tools that the commands need.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use xshell::{Shell, cmd};

use crate::build::WASM;

fn succeeds(command: xshell::Cmd) -> bool {
    command
        .quiet()
        .ignore_stdout()
        .ignore_stderr()
        .run()
        .is_ok()
}

fn cache_dir(sh: &Shell) -> Result<PathBuf> {
    let base = sh
        .var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .or_else(|| Some(std::env::home_dir()?.join(".cache")));
    Ok(base
        .context("there is no home folder for the cache; set XDG_CACHE_HOME")?
        .join("webmcp-leptos"))
}

/// Puts conda-forge's `packages` first on the PATH, installing them in `prefix` if they are not there.
fn use_conda(sh: &Shell, prefix: &Path, packages: &[&str], otherwise: &str) -> Result<()> {
    let complete = prefix.join(".complete");
    if !complete.exists() {
        let micromamba = which::which("micromamba")
            .ok()
            .with_context(|| otherwise.to_owned())?;
        eprintln!(
            "Installing {} from conda-forge in {}",
            packages.join(", "),
            prefix.display()
        );
        cmd!(sh, "{micromamba} create --yes --quiet --prefix {prefix} --channel conda-forge {packages...}").run()?;
        sh.write_file(complete, "")?;
    }
    let path = sh.var_os("PATH").unwrap_or_default();
    sh.set_var(
        "PATH",
        std::env::join_paths(
            [prefix.join("bin")]
                .into_iter()
                .chain(std::env::split_paths(&path)),
        )?,
    );
    Ok(())
}

/// A Rust toolchain with the wasm target: the one in use if rustup can complete it, else conda-forge's.
pub fn rust(sh: &Shell) -> Result<()> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM}")
        .quiet()
        .read()?;
    if sh.path_exists(libraries) {
        return Ok(());
    }
    let prefix = cache_dir(sh)?.join("rust-1.96.0");
    if !prefix.exists() {
        eprintln!("Installing the {WASM} target with rustup");
        if succeeds(cmd!(sh, "rustup target add {WASM}")) {
            return Ok(());
        }
    }
    let packages = ["rust=1.96.0", "rust-std-wasm32-unknown-unknown=1.96.0"];
    use_conda(
        sh,
        &prefix,
        &packages,
        "`rustup target add wasm32-unknown-unknown` failed; add that target, or install micromamba",
    )
}

pub fn rust_linters(sh: &Shell) -> Result<()> {
    if !succeeds(cmd!(sh, "cargo clippy --version")) || !succeeds(cmd!(sh, "cargo fmt --version")) {
        eprintln!("Installing clippy and rustfmt with rustup");
        cmd!(sh, "rustup component add clippy rustfmt").run()?;
    }
    Ok(())
}

/// Installs the npm packages of `folder`, unless its lock file is as it was the last time.
pub fn node_modules(sh: &Shell, folder: &str) -> Result<()> {
    let _inside = sh.push_dir(folder);
    let (lock, stamp) = (
        sh.read_file("package-lock.json")?,
        "node_modules/.installed",
    );
    if sh.read_file(stamp).ok().as_ref() != Some(&lock) {
        eprintln!("Installing the npm packages of {folder}/");
        cmd!(sh, "npm ci --no-audit --no-fund --loglevel error").run()?;
        sh.write_file(stamp, lock)?;
    }
    Ok(())
}

/// Sets `CHROMIUM` to the browser's path.
pub fn chromium(sh: &Shell) -> Result<()> {
    if sh.var_os("CHROMIUM").is_some() {
        return Ok(());
    }
    let find = || {
        ["chromium", "chromium-browser", "google-chrome"]
            .into_iter()
            .find_map(|name| which::which(name).ok())
    };
    if find().is_none() && which::which("apt-get").is_ok() {
        eprintln!("Installing Debian's chromium package");
        let as_root: &[&str] = if cmd!(sh, "id -u").quiet().read()? == "0" {
            &[]
        } else {
            &["sudo"]
        };
        cmd!(sh, "env {as_root...} apt-get update -qq").run()?;
        cmd!(
            sh,
            "env {as_root...} env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium"
        )
        .ignore_stdout()
        .run()?;
    }
    let Some(path) = find() else {
        bail!("install Chromium 156 or later, or set CHROMIUM to its path")
    };
    sh.set_var("CHROMIUM", path);
    Ok(())
}
