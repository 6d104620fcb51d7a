//! Seeded properties, with the `jsonschema` crate as the oracle.

use fastrand::Rng;
use serde_json::Map;

use super::{
    super::{
        check::{Checker, Exact},
        repair::repair,
        rule::Rules,
    },
    *,
};

const KEYS: [&str; 4] = ["a", "b", "c", "7"];

fn pick<T: Clone>(rng: &mut Rng, from: &[T]) -> T {
    from[rng.usize(..from.len())].clone()
}

fn number(rng: &mut Rng) -> Value {
    pick(
        rng,
        &[
            json!(0),
            json!(1),
            json!(2),
            json!(-3),
            json!(6),
            json!(2.0),
            json!(1.5),
            json!(-0.25),
            json!(1e15),
        ],
    )
}

fn value(rng: &mut Rng, depth: u8) -> Value {
    match rng.u8(..if depth == 0 { 6 } else { 11 }) {
        0 => Value::Null,
        1 => rng.bool().into(),
        2 | 3 => number(rng),
        4 | 5 => pick(
            rng,
            &["", "a", "A", "ab", "2", "1.5", "true", "💚é", "[1", "{}"],
        )
        .into(),
        6 | 7 => (0..rng.u8(..4)).map(|_| value(rng, depth - 1)).collect(),
        8 | 9 => (0..rng.u8(..4))
            .map(|_| (pick(rng, &KEYS), value(rng, depth - 1)))
            .collect(),
        _ => value(rng, depth - 1).to_string().into(),
    }
}

fn schema(rng: &mut Rng, depth: u8) -> Value {
    if rng.u8(..15) == 0 {
        return rng.bool().into();
    }
    let kinds = [
        "null", "boolean", "integer", "number", "string", "array", "object",
    ];
    let mut keywords = Map::new();
    if rng.bool() {
        keywords.insert("type".into(), pick(rng, &kinds).into());
    }
    for _ in 0..rng.u8(..3) {
        let inner = |rng: &mut Rng| match rng.u8(..8) {
            0 => json!({ "$ref": "#/$defs/shared" }),
            _ => schema(rng, depth - 1),
        };
        let (keyword, argument) = match rng.u8(..if depth == 0 { 9 } else { 17 }) {
            0 => (
                "type",
                json!([kinds[rng.usize(..3)], kinds[rng.usize(3..7)]]),
            ),
            1 => ("enum", (0..3).map(|_| value(rng, 1)).collect()),
            2 => ("const", value(rng, 1)),
            3 => (
                pick(
                    rng,
                    &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"],
                ),
                number(rng),
            ),
            4 => (
                "multipleOf",
                pick(rng, &[json!(2), json!(3), json!(0.5), json!(0.25)]),
            ),
            5 => (
                pick(
                    rng,
                    &[
                        "minLength",
                        "maxLength",
                        "minItems",
                        "maxItems",
                        "minProperties",
                        "maxProperties",
                    ],
                ),
                rng.u8(..4).into(),
            ),
            6 => (
                "pattern",
                pick(rng, &["^a", "b$", "^[0-9]+$", "^..$"]).into(),
            ),
            7 => ("uniqueItems", rng.bool().into()),
            8 => ("required", json!([pick(rng, &KEYS)])),
            9 | 10 => (
                "properties",
                (0..3).map(|_| (pick(rng, &KEYS), inner(rng))).collect(),
            ),
            11 | 12 => (
                pick(
                    rng,
                    &[
                        "items",
                        "items",
                        "additionalProperties",
                        "propertyNames",
                        "not",
                    ],
                ),
                inner(rng),
            ),
            13 => ("patternProperties", json!({ "^[a0-9]": inner(rng) })),
            _ => (
                pick(rng, &["anyOf", "oneOf", "allOf", "prefixItems"]),
                (0..rng.u8(1..4)).map(|_| inner(rng)).collect(),
            ),
        };
        keywords.insert(keyword.into(), argument);
    }
    keywords.into()
}

#[test]
fn validation_agrees_with_the_oracle_and_repair_is_conservative_and_stable() {
    let (mut valid, mut repaired, mut refused) = (0, 0, 0);
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let shared = json!({ "anyOf": [schema(&mut rng, 0), { "type": "array", "items": { "$ref": "#/$defs/shared" } }] });
        let source = json!({ "type": "object", "properties": { "v": schema(&mut rng, 3) }, "$defs": { "shared": shared } });
        let (oracle, ours) = (
            jsonschema::validator_for(&source).unwrap(),
            Schema::explicit(source.clone()).unwrap(),
        );
        for _ in 0..40 {
            let sent = json!({ "v": value(&mut rng, 3) });
            let case = format!("seed {seed}: {sent} for {source}");
            let input = Limits::default().take(sent.clone()).unwrap();
            let is_valid = oracle.is_valid(&sent);
            let exact = Exact::new();
            let checker = || Checker::new(&ours.rules, &exact, input.root());
            assert_eq!(
                checker().accepts(Rules::ROOT, input.root()),
                is_valid,
                "{case}"
            );
            assert_eq!(checker().faults().is_none(), is_valid, "{case}");

            // Repair by itself, without the short cut that `admit` takes for valid input.
            let unchanged =
                |input: &Input| repair(&ours.rules, input.root(), &mut Exact::new()).is_none();
            match ours.admit(&input, Limits::default()) {
                Ok(None) => {
                    assert!(is_valid && unchanged(&input), "{case}");
                    valid += 1;
                }
                Ok(Some(output)) => {
                    assert!(
                        !is_valid && oracle.is_valid(output.value()) && unchanged(&output),
                        "{case} gave {output:?}"
                    );
                    repaired += 1;
                }
                Err(error) => {
                    assert!(
                        !is_valid && error.len() <= 2000 && error.contains("\n- "),
                        "{case}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(
        valid > 10_000 && repaired > 2_000 && refused > 10_000,
        "a lopsided sample: {valid}, {repaired}, {refused}"
    );
}

#[test]
fn no_malformed_schema_panics() {
    let keywords = [
        "type",
        "enum",
        "items",
        "properties",
        "required",
        "anyOf",
        "$ref",
        "pattern",
        "minItems",
        "multipleOf",
        "not",
    ];
    let mut refused = 0;
    for seed in 0..5000 {
        let mut rng = Rng::with_seed(seed);
        let junk: Value = (0..rng.u8(1..3))
            .map(|_| (pick(&mut rng, &keywords), value(&mut rng, 2)))
            .collect();
        match Schema::explicit(json!({ "type": "object", "properties": { "a": junk } })) {
            Ok(schema) => {
                _ = admit(&schema, json!({ "a": value(&mut rng, 2) }));
                _ = schema.with_plain_choices(pick(&mut rng, &["a", "a.a", "a.7.b"]), &[]);
            }
            Err(_) => refused += 1,
        }
    }
    assert!(
        (2000..4900).contains(&refused),
        "a lopsided sample: {refused}"
    );
}

#[test]
fn what_is_advertised_offers_nothing_that_is_refused() {
    let mut offered = 0;
    for seed in 0..1500 {
        let mut rng = Rng::with_seed(seed);
        let source =
            json!({ "properties": { "v": schema(&mut rng, 2) }, "$defs": { "shared": {} } });
        let ours = Schema::explicit(source.clone()).unwrap();
        assert_eq!(api_rules::violations(ours.advertised()), [], "{source}");
        // Narrowing one branch of a `oneOf` can make a value fit only the other.
        if source.to_string().contains("oneOf") {
            continue;
        }
        let advertised = jsonschema::validator_for(ours.advertised()).unwrap();
        for _ in 0..20 {
            let sent = json!({ "v": value(&mut rng, 2) });
            if advertised.is_valid(&sent) {
                assert!(admit(&ours, sent.clone()).is_ok(), "{sent} for {source}");
                offered += 1;
            }
        }
    }
    assert!(offered > 5000, "a lopsided sample: {offered}");
}
