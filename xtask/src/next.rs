//! Runs the tests against Leptos's next release, in a copy of the repository.

use anyhow::Result;
use regex::Regex;
use xshell::{Shell, cmd};

use crate::build::target_dir;

/// Each requirement in our manifests and each changed call in our apps, and what takes its place.
const UPGRADES: &[(&str, &str)] = &[
    (
        r#"leptos = "0.8.24""#,
        r#"leptos = { version = "0.9.0-rc1", features = ["lazy"] }"#,
    ),
    (r#"leptos_axum = "0.8""#, r#"leptos_axum = "0.9.0-rc1""#),
    (
        r#"leptos_axum = { version = "0.8""#,
        r#"leptos_axum = { version = "0.9.0-rc1""#,
    ),
    (r#"leptos_meta = "0.8""#, r#"leptos_meta = "0.9.0-rc1""#),
    (r#"leptos_router = "0.8""#, r#"leptos_router = "0.9.0-rc1""#),
    (
        r#"reactive_graph = { version = "0.2.16""#,
        r#"reactive_graph = { version = "0.3.0-rc1""#,
    ),
    (
        r#"tachys = { version = "0.2""#,
        r#"tachys = { version = "0.3.0-rc1""#,
    ),
    (
        r#"reactive_stores = "0.4""#,
        r#"reactive_stores = "0.5.0-rc1""#,
    ),
    ("set_timeout_with_handle(", "set_timeout("),
];

/// Moves `sh` into a copy of the tracked files that depends on the next release.
pub fn enter_copy(sh: &Shell) -> Result<()> {
    let folder = target_dir(sh).join("leptos-next");
    let copy = folder.join("repository");
    let prefix = format!("--prefix={}/", copy.display());
    cmd!(sh, "git checkout-index --all --force {prefix}").run()?;
    let files = cmd!(sh, "git ls-files *Cargo.toml demo-app/*.rs e2e/*.rs").read()?;
    sh.change_dir(copy);
    sh.set_var("CARGO_TARGET_DIR", folder.join("target"));
    // It has gained an argument, for whether the redirect is permanent.
    let redirect = Regex::new(r"\bredirect\(([^()]+)\)")?;
    for file in files.lines() {
        let mut text = sh.read_file(file)?;
        for (now, next) in UPGRADES {
            text = text.replace(now, next);
        }
        let text = redirect.replace_all(&text, "redirect($1, false)");
        sh.write_file(file, &*text)?;
    }
    Ok(())
}
