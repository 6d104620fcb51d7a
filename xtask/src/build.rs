//! Turns a wasm build into files that a browser loads.

use std::path::{Path, PathBuf};

use anyhow::Result;
use wasm_bindgen_cli_support::Bindgen;
use xshell::Shell;

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn target_dir(sh: &Shell) -> PathBuf {
    sh.current_dir()
        .join(sh.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A folder to serve, with the wasm and its loader in `pkg/`.
pub struct Site {
    pub root: PathBuf,
}

impl Site {
    /// Makes the site `name` from the last debug build of `library` and the files in `assets`.
    pub fn assemble(sh: &Shell, name: &str, library: &str, assets: &str) -> Result<Self> {
        let site = Self::bind(
            sh,
            name,
            &target_dir(sh)
                .join(WASM)
                .join(format!("debug/{library}.wasm")),
        )?;
        for file in sh.read_dir(assets)? {
            sh.copy_file(file, &site.root)?;
        }
        Ok(site)
    }

    pub fn bind(sh: &Shell, name: &str, wasm: &Path) -> Result<Self> {
        let root = target_dir(sh).join("sites").join(name);
        eprintln!("Binding {name}");
        Bindgen::new()
            .input_path(wasm)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(false)
            .generate(root.join("pkg"))?;
        Ok(Self { root })
    }
}
