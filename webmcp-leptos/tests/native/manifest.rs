use serde_json::json;
use webmcp_leptos::{
    manifest::{Handlers, Manifest, SearchIndex, use_manifest_tools},
    testing::TestPage,
};

const TOML: &str = r#"
[[tools]]
name = "facts"
description = """
Café
facts"""
primitive = "static"
data = { opened = 1907-09-14, at = 15:00:00, members = 9007199254740993 }

[[tools]]
name = "typo"
description = "d"
primitive = "search"
feilds = ["a"]

[[tools]]
name = "endless"
data = inf
"#;

#[test]
fn a_toml_file_reads_alike_however_it_was_saved() {
    let windows = format!("\u{feff}{}", TOML.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let clean = Manifest::from_toml(TOML).unwrap();
    assert_eq!(
        [Manifest::from_toml(windows), Manifest::from_toml(utf16)],
        [Ok(clean.clone()), Ok(clean)]
    );
}

#[test]
fn a_bad_entry_fails_alone_and_dates_are_text() {
    let manifest = Manifest::from_toml(TOML).unwrap();
    let error = manifest.tools().nth(1).unwrap().unwrap_err().to_string();
    assert!(
        error.contains("\"typo\"") && error.contains("`feilds`"),
        "{error}"
    );
    assert!(
        manifest
            .tools()
            .nth(2)
            .unwrap()
            .unwrap_err()
            .to_string()
            .contains("\"endless\" failed: its manifest entry is wrong: JSON cannot")
    );
    let page = TestPage::mount(|| use_manifest_tools(manifest, Handlers::default()));
    assert_eq!(page.tools().len(), 1);
    assert_eq!(
        page.call("facts", json!({})).unwrap().as_str(),
        r#"{"at":"15:00:00","members":"9007199254740993","opened":"1907-09-14"}"#
    );
}

#[test]
fn a_file_that_cannot_be_read_names_the_cause() {
    for (toml, cause) in [
        ("[[tool]]\nname = 'a'", "unknown field `tool`"),
        ("\n\nname = ", "line 3"),
    ] {
        let error = Manifest::from_toml(toml).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn search_ranks_by_rarity_field_and_coverage() {
    let titles = [
        "Red shirt",
        "Blue shirt",
        "Red scarf",
        "Shirtsleeve weather",
        "Ærø Łódź",
        "東京の店",
        "Mug",
    ];
    let items = titles
        .iter()
        .map(|title| json!({ "title": title, "tags": if *title == "Mug" { json!(["shirt", 42]) } else { json!([]) } }));
    let index = SearchIndex::new(items.collect(), &["title", "tags"]);
    let found = |query| {
        index
            .search(query, 10)
            .iter()
            .map(|item| item["title"].as_str().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(
        found("shirts"),
        ["Red shirt", "Blue shirt", "Mug", "Shirtsleeve weather"]
    );
    assert_eq!(found("red shirt")[..2], ["Red shirt", "Red scarf"]);
    assert_eq!(
        [found("aero"), found("LODZ"), found("東京"), found("42")],
        [["Ærø Łódź"], ["Ærø Łódź"], ["東京の店"], ["Mug"]]
    );
    assert_eq!((found("re").len(), found(" ?").len()), (0, 7));
}

fn titles_found(titles: &[&str], query: &str) -> Vec<String> {
    let items = titles.iter().map(|title| json!({ "title": title }));
    let index = SearchIndex::new(items.collect(), &["title"]);
    let found = index.search(query, 10).into_iter();
    found
        .map(|item| item["title"].as_str().unwrap().into())
        .collect()
}

#[test]
fn each_form_of_a_word_finds_the_other() {
    for (one, other) in [
        ("match", "matches"),
        ("ship", "shipping"),
        ("city", "cities"),
        ("dress", "dresses"),
        ("return", "returned"),
        ("menu", "menus"),
        ("PDF", "PDFs"),
        ("camiseta", "camisetas"),
        ("écharpe", "ECHARPES"),
    ] {
        assert_eq!(titles_found(&["mug", other], one), [other]);
        assert_eq!(titles_found(&["mug", one], other), [one]);
    }
    let forms = ["shipyard", "shipping", "ship"];
    assert_eq!(
        titles_found(&forms, "ship"),
        ["ship", "shipping", "shipyard"]
    );
    assert_eq!(titles_found(&forms, "shipp"), ["shipping"]);
}

#[test]
fn a_name_that_looks_like_filler_is_still_found() {
    let titles = ["Jane Roe", "What it does", "Jane Doe"];
    assert_eq!(titles_found(&titles, "Jane Doe")[0], "Jane Doe");
    assert_eq!(titles_found(&titles, "what does Roe do"), ["Jane Roe"]);
}

#[test]
fn other_languages_are_found_by_whole_words_and_beginnings() {
    let titles = [
        "Fußballschuhe",
        "Футболка клуба",
        "Φανέλες",
        "قميص النادي",
        "축구 셔츠",
    ];
    let queries = ["fussball", "ФУТБОЛ", "φανελεσ", "قميص", "셔츠"];
    for (title, query) in titles.into_iter().zip(queries) {
        assert_eq!(titles_found(&titles, query), [title]);
    }
}
