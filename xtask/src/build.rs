//! Turns a wasm build into files that a browser loads.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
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

/// What a build must be linked with to be split.
pub const RELOCATIONS: &str = "-Clink-arg=--emit-relocs";

impl Site {
    /// Makes the site `name` from the last debug build of `library` and the files in `assets`.
    pub fn assemble(sh: &Shell, name: &str, library: &str, assets: &str) -> Result<Self> {
        let built = format!("debug/{library}.wasm");
        let site = Self::bind(sh, name, &target_dir(sh).join(WASM).join(built))?;
        for file in sh.read_dir(assets)? {
            sh.copy_file(file, &site.root)?;
        }
        Ok(site)
    }

    /// A build that was linked with [`RELOCATIONS`] is split first, as `cargo leptos build --split`
    /// would.
    pub fn bind(sh: &Shell, name: &str, wasm: &Path) -> Result<Self> {
        let root = target_dir(sh).join("sites").join(name);
        let pkg = root.join("pkg");
        eprintln!("Binding {name}");
        sh.remove_path(&pkg)?;
        let bytes = sh.read_binary_file(wasm)?;
        let is_split = bytes.windows(10).any(|window| window == b"reloc.CODE");
        let main = if is_split {
            split(sh, wasm, &bytes, &pkg)?
        } else {
            wasm.into()
        };
        Bindgen::new()
            .input_path(&main)
            .web(true)?
            .typescript(false)
            .omit_default_module_path(false)
            .keep_lld_exports(is_split)
            .demangle(!is_split)
            .generate(&pkg)?;
        if is_split {
            sh.remove_path(main)?;
        }
        Ok(Self { root })
    }
}

/// Writes the chunks and their loader to `pkg`, and returns the main module, which is yet to be bound.
fn split(sh: &Shell, wasm: &Path, bytes: &[u8], pkg: &Path) -> Result<PathBuf> {
    let library = wasm.file_stem().unwrap_or_default().display();
    let (main, glue) = (
        pkg.join(format!("{library}.wasm")),
        format!("./{library}.js"),
    );
    sh.create_dir(pkg)?;
    let mut options = wasm_split_cli_support::Options::new(bytes);
    options.output_dir = pkg;
    options.main_out_path = &main;
    options.main_module = &glue;
    wasm_split_cli_support::transform(options).map_err(|cause| anyhow!("{cause:#}"))?;
    Ok(main)
}
