//! Finds or installs the tools that the commands need.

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

/// Adds the wasm target to the toolchain in use, if it lacks it.
pub fn rust(sh: &Shell) -> Result<()> {
    let libraries = cmd!(sh, "rustc --print target-libdir --target {WASM}")
        .quiet()
        .read()?;
    if !sh.path_exists(libraries) {
        cmd!(sh, "rustup target add {WASM}")
            .run()
            .with_context(|| format!("add the {WASM} target to your Rust toolchain"))?;
    }
    Ok(())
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
