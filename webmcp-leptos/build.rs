//! With the `manual` feature, turns the pages in `docs/` into modules for rustdoc.

use std::{env, error::Error, fmt::Write, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_MANUAL").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=docs");
    let mut modules = String::new();
    for entry in fs::read_dir("docs")? {
        let file = entry?.path();
        let name = file.file_name().and_then(|name| name.to_str());
        if let Some(page) = name.and_then(|name| name.strip_suffix(".md")) {
            let text = with_module_links(&fs::read_to_string(&file)?);
            writeln!(modules, "#[doc = {text:?}] pub mod {page} {{}}")?;
        }
    }
    let output = Path::new(&env::var("OUT_DIR")?).join("manual.rs");
    Ok(fs::write(output, modules)?)
}

/// `](input.md#limits)` becomes `](../input/index.html#limits)`.
fn with_module_links(text: &str) -> String {
    let retarget = |piece: &str| match piece.split_once(".md") {
        Some((page, rest)) if page.bytes().all(|byte| byte.is_ascii_lowercase()) => {
            format!("../{page}/index.html{rest}")
        }
        _ => piece.to_owned(),
    };
    let pieces: Vec<_> = text.split("](").map(retarget).collect();
    pieces.join("](")
}
