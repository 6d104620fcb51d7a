//! What model APIs refuse, and what models send.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{typed::*, *};

inputs! {
    struct Field<T> { v: T }

    enum Blank { #[serde(rename = "")] None, Some }

    enum OnlyBlank { #[serde(rename = "")] None }

    #[serde(tag = "t", content = "c")]
    enum Either<T> { One(T), Two(T, bool) }

    struct Optional {
        tags: Option<Vec<String>>,
        note: Option<String>,
        on: Option<bool>,
        #[schemars(length(min = 2))]
        code: Option<String>,
        #[schemars(length(min = 1))]
        ids: Option<Vec<u8>>,
        at: Option<chrono::DateTime<chrono::Utc>>,
    }

    /// Serialized arguments for the [`add`] server function.
    ///
    /// Adds one. Quickly.
    struct Documented {}

    /// Serialized arguments for the [`add`] server function.
    struct Undocumented {}
}

fn advertised_field<T: JsonSchema + 'static>() -> Value {
    derived::<Field<T>>().unwrap().advertised()["properties"]["v"].clone()
}

#[test]
fn a_top_level_key_that_anthropic_refuses_is_reported() {
    for (key, is_safe) in [
        ("user.e-mail_2", true),
        (&"k".repeat(64), true),
        (&"k".repeat(65), false),
        ("user[email]", false),
        ("tags[]", false),
        ("größe", false),
        ("", false),
    ] {
        let schema = json!({ "properties": { key: { "properties": { "a b": {} } } } });
        assert_eq!(api_rules::is_safe_key(key), is_safe, "{key}");
        assert_eq!(
            api_rules::violations(&schema).len(),
            usize::from(!is_safe),
            "{key}"
        );
    }
}

#[test]
fn a_name_with_a_dot_or_a_leading_digit_is_reported() {
    let reported =
        ["cart.add", "2fa", "add_2-x"].map(|name| api_rules::name_violation(name).is_some());
    assert_eq!(reported, [true, true, false]);
}

#[test]
fn an_array_without_items_and_an_empty_choice_are_violations_until_they_are_mended() {
    for inner in [json!({ "type": "array" }), json!({ "enum": ["", "a"] })] {
        let schema = json!({ "properties": { "v": { "anyOf": [inner] } } });
        assert_eq!(api_rules::violations(&schema)[0].path, ".v");
        assert_eq!(
            api_rules::violations(Schema::explicit(schema).unwrap().advertised()),
            []
        );
    }
}

#[test]
fn a_tuple_has_items_and_keeps_its_order() {
    let tuple = advertised_field::<(f64, String, f64)>();
    assert_eq!(
        tuple["items"],
        json!({ "anyOf": [{ "type": "number" }, { "type": "string" }] })
    );
    assert!(
        error::<Field<(f64, bool)>>(json!({ "v": [true, 1] })).contains("v[0]: must be a number")
    );
}

#[test]
fn an_empty_choice_is_accepted_and_described_but_not_listed() {
    let expected = json!({ "type": "string", "enum": ["Some"], "description": "\"\": none" });
    assert_eq!(advertised_field::<Blank>(), expected);
    assert_eq!(
        round_trip::<Field<Blank>>(json!({ "v": "" })),
        json!({ "v": "" })
    );
}

/// Only Gemini's older `parameters` field refuses them, and its clients convert for it.
#[test]
fn unique_items_multiples_and_prefixes_stay_advertised() {
    let list = json!({ "type": "array", "uniqueItems": true, "prefixItems": [{ "multipleOf": 2 }], "items": {} });
    let schema = field(list.clone());
    assert_eq!(schema.advertised()["properties"]["v"], list);
    assert_eq!(api_rules::violations(schema.advertised()), []);
}

/// Each awkward type, inside each pair of containers.
#[test]
fn every_derived_schema_passes_the_model_apis_rules() {
    macro_rules! nest {
        ($schemas:ident, [], $inner:ty) => {
            $schemas.push(derived::<Field<$inner>>())
        };
        ($schemas:ident, [$_:tt $($more:tt)*], $inner:ty) => {
            nest!($schemas, [$($more)*], $inner);
            nest!($schemas, [$($more)*], Option<$inner>);
            nest!($schemas, [$($more)*], Vec<$inner>);
            nest!($schemas, [$($more)*], ($inner, u8));
            nest!($schemas, [$($more)*], BTreeMap<String, $inner>);
            nest!($schemas, [$($more)*], Either<$inner>);
        };
    }
    let mut schemas = Vec::new();
    nest!(schemas, [1 2], Value);
    nest!(schemas, [1 2], Blank);
    nest!(schemas, [1], OnlyBlank);
    nest!(schemas, [1], [u8; 0]);
    nest!(schemas, [1], BTreeSet<(i8,)>);
    nest!(schemas, [1], BTreeMap<Blank, ()>);
    for schema in schemas {
        let advertised = schema.unwrap().advertised().clone();
        assert_eq!(api_rules::violations(&advertised), [], "{advertised}");
        assert!(jsonschema::meta::is_valid(&advertised), "{advertised}");
    }
}

#[test]
fn a_value_field_names_its_types_so_that_an_object_is_sent_as_one() {
    for advertised in [
        advertised_field::<Value>(),
        advertised_field::<Option<Value>>(),
    ] {
        assert_eq!(advertised["anyOf"][0], json!({ "type": "object" }));
        let offered = jsonschema::validator_for(&advertised).unwrap();
        for value in [
            json!({ "a": [1] }),
            json!([[null]]),
            json!("{}"),
            json!(1.5),
            json!(true),
        ] {
            assert!(offered.is_valid(&value));
            assert_eq!(
                read::<Field<Value>>(json!({ "v": value })).unwrap().v,
                value
            );
        }
    }
}

#[test]
fn the_word_null_leaves_out_a_field_that_takes_no_text() {
    let sent = json!({ "tags": "null", "on": "null", "note": "null" });
    assert_eq!(round_trip::<Optional>(sent), json!({ "note": "null" }));
    assert!(error::<Field<Vec<String>>>(json!({ "v": "null" })).contains("must be an array"));
}

#[test]
fn pythons_booleans_are_read() {
    for (sent, meant) in [("True", true), ("FALSE", false)] {
        assert_eq!(
            round_trip::<Optional>(json!({ "on": sent })),
            json!({ "on": meant })
        );
    }
}

#[test]
fn an_empty_value_leaves_out_an_optional_field_with_a_minimum_length() {
    let sent = json!({ "code": "", "ids": [], "note": "", "tags": [] });
    assert_eq!(
        round_trip::<Optional>(sent),
        json!({ "note": "", "tags": [] })
    );
    assert!(error::<Optional>(json!({ "code": "a" })).contains("at least 2 characters"));
}

#[test]
fn a_date_time_without_an_offset_is_told_what_it_lacks() {
    let error = error::<Optional>(json!({ "at": "2030-05-01T10:00:00" }));
    assert!(
        error.contains("ends with its UTC offset, such as 2030-01-31T09:30:00Z"),
        "{error}"
    );
    assert!(read::<Optional>(json!({ "at": "2030-05-01T10:00:00-05:00" })).is_ok());
}

#[test]
fn a_server_functions_description_is_only_its_own_docs() {
    assert_eq!(
        derived::<Documented>().unwrap().advertised()["description"],
        "Adds one. Quickly."
    );
    assert_eq!(
        derived::<Undocumented>()
            .unwrap()
            .advertised()
            .get("description"),
        None
    );
}
