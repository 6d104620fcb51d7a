//! The browser tests hold the page, and JavaScript's own `RegExp`, to the same cases.

use serde::Deserialize;

use super::{super::pattern::Pattern, *};

#[derive(Deserialize)]
struct Cases {
    texts: Vec<String>,
    /// For each pattern, a 1 or a 0 for each of the texts.
    matches: serde_json::Map<String, Value>,
    refused: Vec<String>,
}

fn cases() -> Cases {
    serde_json::from_str(include_str!("cases/patterns.json")).unwrap()
}

#[test]
fn a_pattern_means_what_it_does_in_javascript() {
    let Cases { texts, matches, .. } = cases();
    for (source, expected) in matches {
        let pattern = Pattern::portable(&source).unwrap_or_else(|| panic!("{source} was refused"));
        let verdict = |text: &String| if pattern.is_match(text) { '1' } else { '0' };
        assert_eq!(
            texts.iter().map(verdict).collect::<String>(),
            expected,
            "{source}"
        );
    }
}

#[test]
fn a_pattern_that_engines_read_differently_is_refused() {
    for source in cases().refused {
        assert!(Pattern::portable(&source).is_none(), "{source}");
    }
}

#[test]
fn any_punctuation_may_be_escaped() {
    assert!(admit_field(json!({ "pattern": r"^\#a\-\&$" }), json!("#a-&")).is_ok());
}
