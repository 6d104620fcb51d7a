//! Runs the tests against Leptos's next release, in a copy of the repository.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::build::target_dir;

/// Each requirement in our manifests, and what takes its place.
const UPGRADES: [(&str, &str); 5] = [
    (
        r#"leptos = "0.8.23""#,
        r#"leptos = { version = "0.9.0-rc1", features = ["lazy"] }"#,
    ),
    (r#"leptos_axum = "0.8""#, r#"leptos_axum = "0.9.0-rc1""#),
    (r#"leptos_meta = "0.8""#, r#"leptos_meta = "0.9.0-rc1""#),
    (r#"leptos_router = "0.8""#, r#"leptos_router = "0.9.0-rc1""#),
    (
        r#"reactive_graph = { version = "0.2.16""#,
        r#"reactive_graph = { version = "0.3.0-rc1""#,
    ),
];

/// Moves `sh` into a copy of the tracked files that depends on the next release.
pub fn enter_copy(sh: &Shell) -> Result<()> {
    let folder = target_dir(sh).join("leptos-next");
    let copy = folder.join("repository");
    let prefix = format!("--prefix={}/", copy.display());
    cmd!(sh, "git checkout-index --all --force {prefix}").run()?;
    sh.change_dir(copy);
    sh.set_var("CARGO_TARGET_DIR", folder.join("target"));
    for manifest in ["Cargo.toml", "webmcp-leptos/Cargo.toml"] {
        let mut text = sh.read_file(manifest)?;
        for (now, next) in UPGRADES {
            text = text.replace(now, next);
        }
        sh.write_file(manifest, text)?;
    }
    Ok(())
}
