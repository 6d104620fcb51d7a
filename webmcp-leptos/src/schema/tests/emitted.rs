//! Schemas as zod 3 (through zod-to-json-schema), zod 4 and pydantic 2 emit them.

use super::*;

fn emitted() -> serde_json::Map<String, Value> {
    serde_json::from_str(include_str!("cases/emitted.json")).unwrap()
}

#[test]
fn each_is_taken_and_advertised_as_model_apis_want() {
    for (name, source) in emitted() {
        let schema = Schema::explicit(source).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        let mut advertised = schema.advertised().clone();
        assert_eq!(api_rules::violations(&advertised), [], "{name}");
        assert!(
            advertised["type"] == "object" && jsonschema::meta::is_valid(&advertised),
            "{name}"
        );
        advertised.as_object_mut().unwrap().remove("$schema");
        assert!(jsonschema::validator_for(&advertised).is_ok(), "{name}");
    }
}

#[test]
fn each_keyword_that_restricts_is_enforced() {
    let mut tried = 0;
    for (field, right, wrong) in [
        ("email", json!("a@b.example"), json!("a")),
        ("at", json!("2030-01-31T09:30:00Z"), json!("2030-01-31")),
        ("emoji", json!("💚"), json!("a")),
        ("code", json!("a-b.z"), json!("a-b")),
        ("point", json!([1, "a"]), json!(["a", "a"])),
        ("point", json!([1, "a"]), json!([1, "a", 2])),
        ("row", json!(["a", 1, 2]), json!(["a", 1, "b"])),
        ("stock", json!({ "ab": 1 }), json!({ "a": 1 })),
        (
            "byKind",
            json!({ "a": true, "b": true }),
            json!({ "a": true, "b": true, "c": true }),
        ),
        (
            "pet",
            json!({ "kind": "dog", "age": 1 }),
            json!({ "kind": "dog" }),
        ),
        ("to", json!({ "city": "Hull" }), json!({})),
        ("raw", json!("[1]"), json!("[true]")),
        ("price", json!("123.45"), json!("-")),
        (
            "children",
            json!([{ "children": [] }]),
            json!([{ "children": {} }]),
        ),
    ] {
        for (name, source) in emitted() {
            let root = source["$ref"]
                .as_str()
                .map_or(&source, |to| source.pointer(&to[1..]).unwrap());
            if root["properties"].get(field).is_none() {
                continue;
            }
            let schema = Schema::explicit(source).unwrap();
            let right = json!({ field: right });
            assert_eq!(admit(&schema, right.clone()), Ok(right), "{name}");
            assert!(
                admit(&schema, json!({ field: wrong })).is_err(),
                "{name}: {wrong}"
            );
            tried += 1;
        }
    }
    assert!(tried > 30, "{tried}");
}

#[test]
fn a_reference_into_a_tuple_of_draft_7_still_leads_there() {
    let pair = json!({ "type": "array", "items": [{ "type": "number" }, { "$ref": "#/properties/v/items/0" }] });
    let advertised = jsonschema::validator_for(field(pair).advertised()).unwrap();
    let verdicts =
        [json!([1, 2]), json!([1, "a"])].map(|pair| advertised.is_valid(&json!({ "v": pair })));
    assert_eq!(verdicts, [true, false]);
}
