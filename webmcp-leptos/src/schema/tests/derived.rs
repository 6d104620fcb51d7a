use std::{
    collections::{BTreeMap, BTreeSet},
    num::NonZeroU8,
    sync::Arc,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{typed::*, *};

inputs! {
    struct Address {
        /// Without the house number.
        street: String,
        zip: Option<String>,
    }

    struct Sku(String);

    /// An order.
    #[serde(rename_all = "camelCase")]
    struct Structs {
        /// Where it goes.
        ship_to: Address,
        bill_to: Option<Address>,
        sku: Sku,
        #[serde(default)]
        gift_wrap: bool,
        extra: Value,
        notes: Option<serde_json::Map<String, Value>>,
    }

    struct Numbers {
        small: Option<u16>,
        count: Option<u32>,
        offset: Option<i32>,
        id: Option<u64>,
        #[schemars(range(min = 0.5, max = 2))]
        ratio: Option<f32>,
        weight: Option<f32>,
        positive: Option<NonZeroU8>,
        #[serde(default)]
        retries: u8,
    }

    struct Collections {
        tags: Option<Vec<String>>,
        set: Option<BTreeSet<u8>>,
        by_name: Option<BTreeMap<String, f64>>,
        by_number: Option<BTreeMap<u32, bool>>,
        point: Option<(f64, String)>,
        sparse: Option<Vec<Option<i8>>>,
    }

    #[serde(rename_all = "snake_case")]
    enum Size {
        /// Feeds one.
        Small,
        Medium,
        /// Feeds four.
        ExtraLarge,
    }

    enum Plain { A, B }

    struct UnitEnums {
        /// The pizza's size.
        size: Size,
        other: Option<Size>,
        plain: Option<Plain>,
    }

    enum External { Off, Dim(u8), Colour { hue: u16 }, On }

    #[serde(tag = "kind", rename_all = "lowercase")]
    enum Shape {
        /// Round.
        Circle { radius: f64 },
        Square { side: f64 },
        Dot,
    }

    #[serde(tag = "t", content = "c")]
    enum Adjacent { Text(String), Pair(bool, bool) }

    #[serde(untagged)]
    enum IdOrAddress { Id(u32), Address(Address) }

    struct DataEnums {
        light: Option<External>,
        shape: Option<Shape>,
        adjacent: Option<Adjacent>,
        place: Option<IdOrAddress>,
    }

    struct Labelled {
        label: String,
        #[serde(flatten)]
        shape: Shape,
    }

    struct TwoEnums {
        #[serde(flatten)]
        shape: Shape,
        #[serde(flatten)]
        adjacent: Option<Adjacent>,
    }

    struct Open {
        known: bool,
        #[serde(flatten)]
        rest: BTreeMap<String, u8>,
    }

    struct Flattened {
        #[serde(flatten)]
        numbers: Paging,
        labelled: Option<Labelled>,
        open: Option<Open>,
    }

    struct Paging { page: Option<u32> }

    struct HoldsTwoEnums { both: TwoEnums }

    struct Foreign {
        day: Option<chrono::NaiveDate>,
        at: Option<chrono::DateTime<chrono::Utc>>,
        id: Option<uuid::Uuid>,
        links: Option<Vec<url::Url>>,
    }

    struct Patch {
        #[serde(default, deserialize_with = "present")]
        nickname: Option<Option<String>>,
    }

    struct Tree { children: Vec<Tree> }

    struct Forest { tree: Tree }
}

fn present<'de, D: serde::Deserializer<'de>>(field: D) -> Result<Option<Option<String>>, D::Error> {
    Option::deserialize(field).map(Some)
}

/// What Gemini's, Anthropic's and OpenAI's clients are reported to reject.
fn assert_portable(schema: &Value) {
    let node = schema
        .as_object()
        .unwrap_or_else(|| panic!("{schema} as a schema"));
    for keyword in [
        "$ref", "$defs", "$schema", "oneOf", "allOf", "const", "nullable",
    ] {
        assert!(!node.contains_key(keyword), "{keyword} in {schema}");
    }
    assert!(
        node.get("type").is_none_or(Value::is_string),
        "a list of types in {schema}"
    );
    assert!(
        schema["type"] == "string" || !node.contains_key("format"),
        "a numeric format in {schema}"
    );
    let lists = ["anyOf", "prefixItems"]
        .into_iter()
        .filter_map(|keyword| schema[keyword].as_array())
        .flatten();
    let fields = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.values());
    let single = ["items", "additionalProperties"]
        .into_iter()
        .filter_map(|keyword| node.get(keyword))
        .filter(|inner| **inner != false);
    lists.chain(fields).chain(single).for_each(assert_portable);
}

#[test]
fn each_kind_of_type_has_a_portable_schema() {
    for (name, schema) in [
        ("structs", derived::<Structs>()),
        ("numbers", derived::<Numbers>()),
        ("collections", derived::<Collections>()),
        ("unit_enums", derived::<UnitEnums>()),
        ("data_enums", derived::<DataEnums>()),
        ("flattened", derived::<Flattened>()),
        ("foreign", derived::<Foreign>()),
    ] {
        let schema = schema.unwrap();
        let mut advertised = schema.advertised().clone();
        assert_portable(&advertised);
        assert_eq!(api_rules::violations(&advertised), []);
        assert!(
            advertised["type"] == "object"
                && advertised.get("anyOf").is_none()
                && jsonschema::meta::is_valid(&advertised)
        );
        let fields = advertised
            .as_object_mut()
            .unwrap()
            .remove("properties")
            .unwrap();
        let lines = fields
            .as_object()
            .unwrap()
            .iter()
            .map(|(field, schema)| format!("\n{field}: {schema}"));
        insta::assert_snapshot!(name, advertised.to_string() + &lines.collect::<String>());
    }
    assert_portable(derived::<HoldsTwoEnums>().unwrap().advertised());
    assert_eq!(
        *derived::<Value>().unwrap().advertised(),
        json!({ "type": "object" })
    );
}

#[test]
fn what_cannot_be_expressed_says_what_to_write() {
    let refusals = [
        derived::<Tree>(),
        derived::<Forest>(),
        derived::<Shape>(),
        derived::<Size>(),
        derived::<Labelled>(),
        derived::<Vec<u8>>(),
    ];
    insta::assert_snapshot!(refusals.map(|schema| schema.err().unwrap()).join("\n"));
}

#[test]
fn a_type_is_derived_once() {
    assert!(Arc::ptr_eq(
        &derived::<Paging>().unwrap(),
        &derived::<Paging>().unwrap()
    ));
}

#[test]
fn what_serde_writes_is_read_back() {
    for input in [
        json!({ "light": "Off", "shape": { "kind": "dot" }, "place": 7 }),
        json!({ "light": { "Colour": { "hue": 3 } }, "adjacent": { "t": "Pair", "c": [true, false] }, "place": { "street": "High", "zip": null } }),
    ] {
        assert_eq!(round_trip::<DataEnums>(input.clone()), input);
    }
    let flattened = json!({ "page": 2, "labelled": { "label": "x", "kind": "circle", "radius": 1.5 }, "open": { "known": true, "other": 3 } });
    assert_eq!(round_trip::<Flattened>(flattened.clone()), flattened);
    for both in [
        json!({ "kind": "dot" }),
        json!({ "kind": "square", "side": 0.5, "t": "Text", "c": "hi" }),
    ] {
        assert_eq!(
            round_trip::<HoldsTwoEnums>(json!({ "both": both })),
            json!({ "both": both })
        );
    }
}

#[test]
fn slips_inside_variants_are_repaired() {
    let sent =
        json!({ "light": "off", "shape": r#"{"kind": "Circle", "radius": "2.5"}"#, "place": "7" });
    assert_eq!(
        round_trip::<DataEnums>(sent),
        json!({ "light": "Off", "shape": { "kind": "circle", "radius": 2.5 }, "place": 7 })
    );
}

#[test]
fn null_and_empty_text_mean_absent_unless_the_type_takes_them() {
    assert_eq!(
        round_trip::<Numbers>(json!({ "small": null, "count": "", "retries": null })),
        json!({ "retries": 0 })
    );
    assert_eq!(
        round_trip::<Foreign>(json!({ "day": "", "at": "", "id": null, "links": "" })),
        json!({})
    );
    assert_eq!(
        round_trip::<UnitEnums>(json!({ "size": "SMALL", "other": "", "plain": null })),
        json!({ "size": "small" })
    );
    assert_eq!(
        read::<Address>(json!({ "street": "", "zip": "" }))
            .unwrap()
            .zip
            .as_deref(),
        Some("")
    );
    assert_eq!(
        round_trip::<Collections>(json!({ "sparse": [1, null] })),
        json!({ "sparse": [1, null] })
    );
    assert_eq!(
        read::<Patch>(json!({ "nickname": null })).unwrap().nickname,
        Some(None)
    );
    assert_eq!(read::<Patch>(json!({})).unwrap().nickname, None);
}

#[test]
fn each_refusal_names_its_field() {
    let errors = [
        error::<Numbers>(
            json!({ "small": 70000, "ratio": 3, "weight": 1e39, "positive": 0, "id": 1u64 << 60 }),
        ),
        error::<Flattened>(json!({ "page": 5e9, "pgae": 1 })),
        error::<Flattened>(
            json!({ "labelled": { "label": "x", "kind": "circle", "radius": 1, "side": 2 } }),
        ),
        error::<UnitEnums>(json!({ "size": "huge" })),
        error::<DataEnums>(
            json!({ "light": "Bright", "shape": { "radius": 1 }, "place": { "stret": "High" } }),
        ),
        error::<Collections>(json!({ "set": [1, 1], "point": [1] })),
        // The schema lets these through, and serde refuses them.
        error::<Foreign>(json!({ "links": ["https://a.example", "nowhere"] })),
        error::<Foreign>(json!({ "at": "noon" })),
        error::<Collections>(json!({ "by_number": { "99999999999": true } })),
    ];
    insta::assert_snapshot!(errors.join("\n\n"));
}
