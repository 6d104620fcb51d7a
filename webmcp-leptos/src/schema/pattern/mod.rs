//! A schema's `pattern`. It means what it does in JavaScript with the `u` flag, wherever it runs.

#[cfg_attr(
    all(target_arch = "wasm32", target_os = "unknown"),
    path = "browser.rs"
)]
#[cfg_attr(
    not(all(target_arch = "wasm32", target_os = "unknown")),
    path = "native.rs"
)]
mod engine;
mod translate;

pub(super) struct Pattern {
    pub(super) source: String,
    regex: engine::Regex,
}

impl Pattern {
    /// `None` if it is malformed, or would not mean the same in a page and on a server.
    pub(super) fn portable(source: &str) -> Option<Self> {
        Some(Self {
            source: source.into(),
            regex: engine::compile(&translate::translate(source)?)?,
        })
    }

    /// The pattern of a form's control, which HTML reads with the `v` flag.
    pub(super) fn of_control(source: &str) -> Option<Self> {
        Some(Self {
            source: source.into(),
            regex: engine::compile_html(source)?,
        })
    }

    pub(super) fn is_match(&self, text: &str) -> bool {
        engine::is_match(&self.regex, text)
    }
}
