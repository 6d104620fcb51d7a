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
    let programs = ["chromium", "chromium-browser", "google-chrome"];
    browser(sh, "CHROMIUM", "Chromium 156 or later", &programs)
}

/// Sets `FIREFOX` to the browser's path.
pub fn firefox(sh: &Shell) -> Result<()> {
    browser(sh, "FIREFOX", "Firefox", &["firefox-esr", "firefox"])
}

/// Sets `variable` to the path of one of `programs`. The first is also the name of Debian's package.
fn browser(sh: &Shell, variable: &str, name: &str, programs: &[&str]) -> Result<()> {
    if sh.var_os(variable).is_some() {
        return Ok(());
    }
    let package = programs[0];
    let find = || programs.iter().find_map(|name| which::which(name).ok());
    if find().is_none() && can_install(sh)? {
        eprintln!("Installing Debian's {package} package");
        cmd!(sh, "apt-get update -qq").run()?;
        cmd!(sh, "apt-get install -y -qq {package}")
            .env("DEBIAN_FRONTEND", "noninteractive")
            .ignore_stdout()
            .run()?;
    }
    let Some(path) = find() else {
        bail!(
            "install {name} (on Debian: `sudo apt-get install {package}`), or set {variable} to its path"
        )
    };
    sh.set_var(variable, path);
    Ok(())
}

/// Only root installs system packages. Nothing here asks for more rights than it was given.
fn can_install(sh: &Shell) -> Result<bool> {
    Ok(which::which("apt-get").is_ok() && cmd!(sh, "id -u").quiet().read()? == "0")
}
