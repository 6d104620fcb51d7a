//! fancy-regex. It takes linear time, but for look-ahead and `\b`, where it limits its steps.

pub(super) use fancy_regex::Regex;
use fancy_regex::RegexBuilder;

/// Room for a Unicode class that is repeated some thousands of times, as a browser has.
const MOST_BYTES: usize = 1 << 27;

pub(super) fn compile(source: &str) -> Option<Regex> {
    RegexBuilder::new(source)
        .delegate_size_limit(MOST_BYTES)
        .build()
        .ok()
}

/// Only a browser has forms.
pub(super) fn compile_html(_: &str) -> Option<Regex> {
    None
}

pub(super) fn is_match(regex: &Regex, text: &str) -> bool {
    regex.is_match(text).unwrap_or(false)
}
