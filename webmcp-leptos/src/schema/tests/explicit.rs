use super::*;

fn of(kind: &str) -> Value {
    json!({ "type": kind })
}

#[test]
fn slips_with_one_reading_are_repaired() {
    let list = json!({ "type": "array", "items": { "type": "integer" } });
    for (schema, sent, repaired) in [
        (of("integer"), json!("2"), json!(2)),
        (of("integer"), json!("-2.00"), json!(-2)),
        (of("integer"), json!(2.0), json!(2)),
        (
            of("integer"),
            json!("18446744073709551615"),
            json!(u64::MAX),
        ),
        (of("number"), json!("12345.67"), json!(12345.67)),
        (of("number"), json!("1e3"), json!(1000)),
        (of("boolean"), json!("true"), json!(true)),
        (of("string"), json!(90210), json!("90210")),
        (of("object"), json!(r#" {"a": 1}"#), json!({ "a": 1 })),
        (list.clone(), json!(r#"[1, "2"]"#), json!([1, 2])),
        (list.clone(), json!("3"), json!([3])),
        (list, json!(""), json!("absent")),
        (of("string"), json!(null), json!("absent")),
        (of("integer"), json!(""), json!("absent")),
        (
            json!({ "type": "string", "enum": ["a"] }),
            json!(""),
            json!("absent"),
        ),
        (
            json!({ "type": "string", "format": "date" }),
            json!(""),
            json!("absent"),
        ),
        (
            json!({ "enum": ["Large", "München"] }),
            json!("MÜNCHEN"),
            json!("München"),
        ),
        (
            json!({ "anyOf": [of("integer"), of("object")] }),
            json!("7"),
            json!(7),
        ),
    ] {
        assert_eq!(
            admit_field(schema.clone(), sent.clone()),
            Ok(repaired),
            "{sent} for {schema}"
        );
    }
}

#[test]
fn nothing_is_rounded_clamped_or_guessed() {
    for (schema, sent) in [
        (of("integer"), json!(2.5)),
        (of("integer"), json!("2.5")),
        (of("integer"), json!("2.0000000000000000001")),
        (of("integer"), json!("007")),
        (of("integer"), json!("1,000")),
        (of("integer"), json!(true)),
        (of("integer"), json!(9007199254740992u64)),
        (of("integer"), json!(1e21)),
        (of("integer"), json!("18446744073709551616")),
        (of("number"), json!("9007199254740993")),
        (of("number"), json!("NaN")),
        (of("boolean"), json!("yes")),
        (of("boolean"), json!(1)),
        (of("string"), json!(1.10)),
        (of("string"), json!(9007199254740993u64)),
        (of("string"), json!(["a"])),
        (of("array"), json!("['a', 'b']")),
        (json!({ "type": "integer", "maximum": 5 }), json!("6")),
        (json!({ "enum": ["us", "US"] }), json!("Us")),
        (json!({ "enum": ["Large"] }), json!("Larg")),
        (json!({ "type": ["string", "array"] }), json!(2)),
        (json!({ "anyOf": [of("string"), of("array")] }), json!(2)),
    ] {
        assert!(
            admit_field(schema.clone(), sent.clone()).is_err(),
            "{sent} passed {schema}"
        );
    }
}

#[test]
fn free_text_keeps_an_empty_string_and_a_required_field_is_never_dropped() {
    assert_eq!(admit_field(of("string"), json!("")), Ok(json!("")));
    let required = Schema::explicit(
        json!({ "type": "object", "properties": { "v": of("integer") }, "required": ["v"] }),
    )
    .unwrap();
    assert!(
        admit(&required, json!({ "v": null }))
            .unwrap_err()
            .contains("v: must be a whole number, not null")
    );
}

#[test]
fn multiples_are_exact_in_decimal() {
    for (step, n, passes) in [
        (0.01, 19.99, true),
        (0.01, 19.999, false),
        (0.1, 0.3, true),
        (0.25, -1e20, true),
        (3.0, 1e22, false),
        (1e-300, 1e300, true),
    ] {
        assert_eq!(
            admit_field(json!({ "multipleOf": step }), json!(n)).is_ok(),
            passes,
            "{n} of {step}"
        );
    }
}

#[test]
fn four_formats_are_checked_and_the_rest_annotate() {
    for (format, text, passes) in [
        ("date", "2028-02-29", true),
        ("date", "2100-02-29", false),
        ("date", "03/02/2030", false),
        ("date", "2030-13-01", false),
        ("email", "fan@saltmarsh.example", true),
        ("date-time", "2030-01-31T09:30:00.5+01:00", true),
        ("date-time", "2030-01-31 23:59:60z", true),
        ("date-time", "2030-01-31T24:00:00Z", false),
        ("date-time", "2030-01-31T09:30:00.Z", false),
        ("date-time", "2030-01-31T09:30:é", false),
        ("email", "nope", false),
        ("email", "a b@c", false),
        ("uuid", "67E55044-10b1-426f-9247-bb680e5fe0c8", true),
        ("uuid", "67e5504410b1426f9247bb680e5fe0c8", false),
        ("uri", "not one", true),
    ] {
        assert_eq!(
            admit_field(json!({ "format": format }), json!(text)).is_ok(),
            passes,
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_enforced_is_refused_at_definition() {
    let mut deep = json!({});
    for _ in 0..70 {
        deep = json!({ "items": deep });
    }
    let refusals = [
        json!({ "if": {} }),
        json!({ "minlength": 1 }),
        json!({ "nullable": true }),
        json!({ "minimum": "1" }),
        json!({ "multipleOf": 0 }),
        json!({ "type": "int" }),
        json!({ "pattern": "(?<=a)b" }),
        json!({ "items": [1] }),
        json!({ "$ref": "https://example.com/schema" }),
        json!({ "$ref": "#/$defs/missing" }),
        json!({ "anyOf": [{ "$ref": "#/properties/v" }] }),
        deep,
    ]
    .map(|schema| {
        Schema::explicit(json!({ "type": "object", "properties": { "v": schema } }))
            .err()
            .unwrap()
    });
    insta::assert_snapshot!(refusals.join("\n"));
}

#[test]
fn the_wording_of_errors() {
    let shape = |kind, size: &str| json!({ "type": "object", "properties": { "kind": { "const": kind }, size: of("number") }, "required": ["kind", size] });
    let shapes = json!({ "oneOf": [shape("circle", "radius"), shape("square", "side")] });
    let errors = [
        (of("integer"), json!("many")),
        (json!({ "type": ["boolean", "null"] }), json!([])),
        (of("integer"), json!(1e17)),
        (json!({ "enum": ["a", 1] }), json!("b")),
        (json!({ "minimum": 2, "multipleOf": 2 }), json!(1)),
        (json!({ "exclusiveMinimum": 0, "exclusiveMaximum": 0 }), json!(0)),
        (json!({ "maxLength": 1, "pattern": "^a" }), json!("💚💚")),
        (json!({ "format": "date" }), json!("tomorrow")),
        (
            json!({ "minItems": 4, "uniqueItems": true, "prefixItems": [true, true], "items": false }),
            json!([1, 1.0, 2]),
        ),
        (json!({ "not": { "const": 0 } }), json!(0)),
        (
            json!({ "properties": { "cities": {}, "team": {} }, "additionalProperties": false }),
            json!({ "city": 1, "zzz": 2 }),
        ),
        (json!({ "patternProperties": { "^\\d+$": {} }, "additionalProperties": false }), json!({ "x": 1 })),
        (json!({ "items": shapes }), json!([{ "kind": "Circle", "radius": "wide" }, { "kind": "oval" }])),
        (json!({ "oneOf": [of("number"), of("integer")] }), json!(1)),
        (json!({ "items": of("null") }), json!(vec![1; 11])),
    ]
    .map(|(schema, value)| admit_field(schema, value).unwrap_err());
    insta::assert_snapshot!(errors.join("\n\n"));
}

#[test]
fn an_error_stays_under_2_kb_whatever_was_sent() {
    let choices: Vec<_> = (0..5000).map(|n| format!("choice é {n}")).collect();
    let schema = field(json!({ "additionalProperties": { "enum": choices } }));
    let sent: serde_json::Map<_, _> = (0..50)
        .map(|n| (format!("{n}{}", "é".repeat(5000)), "💚".repeat(1000).into()))
        .collect();
    let error = admit(&schema, json!({ "v": sent })).unwrap_err();
    assert!(
        error.len() <= 2000 && error.ends_with("- and more"),
        "{error}"
    );
}

#[test]
fn the_limit_on_values_rises_with_the_limit_on_size_and_never_falls() {
    let list = |item: &str, count| format!("[{}]", vec![item; count].join(","));
    let limits = |bytes| Limits {
        bytes,
        ..Limits::default()
    };
    for (item, most) in [("0", 131_070), ("[]", 65_535), (r#"{"a":0}"#, 13_107)] {
        assert!(limits(300_000).read(&list(item, most)).is_ok());
        let error = Limits::default().read(&list(item, most + 1)).unwrap_err();
        assert!(error.contains("limit of 131072 values"), "{error}");
        assert!(limits(2 << 20).read(&list(item, most * 2)).is_ok());
    }
}

#[test]
fn limits_hold_for_text_for_values_and_for_json_inside_a_string() {
    let nested = |levels: usize| "[".repeat(levels) + &"]".repeat(levels);
    let limits = Limits::default();
    assert!(limits.read(&nested(64)).is_ok());
    for levels in [65, 100_000] {
        assert_eq!(
            limits.read(&nested(levels)).unwrap_err(),
            "The input is nested deeper than the limit of 64 levels."
        );
    }
    assert!(
        Limits {
            depth: crate::json::DEEPEST,
            ..limits
        }
        .read(&nested(crate::json::DEEPEST))
        .is_ok()
    );
    assert!(
        admit_field(of("array"), nested(64).into())
            .unwrap_err()
            .contains("deeper")
    );
    assert!(
        limits
            .take("x".repeat(1 << 20).into())
            .unwrap_err()
            .contains("larger than the limit of 1048576 bytes")
    );
}

/// Each of these would take 2^60 steps if branches were tried naively.
#[test]
fn recursive_alternatives_end() {
    let branch = |extra: &str| json!({ "type": "object", "properties": { "next": { "$ref": "#/$defs/node" }, "n": of("integer"), extra: of("null") } });
    for keyword in ["anyOf", "oneOf", "allOf"] {
        let node = json!({ keyword: [branch("a"), branch("b")] });
        let schema = Schema::explicit(
            json!({ "type": "object", "$ref": "#/$defs/node", "$defs": { "node": node } }),
        )
        .unwrap();
        let input = (0..60).fold(
            json!({ "n": [] }),
            |next, _| json!({ "next": next, "n": "1" }),
        );
        assert!(admit(&schema, input).is_err());
    }
}

#[test]
fn choices_reach_nested_fields_and_list_items() {
    let place = json!({ "type": "object", "properties": { "city": of("string") } });
    let properties = json!({ "stops": { "type": "array", "items": place }, "tags": { "type": "array", "items": of("string") }, "n": of("integer") });
    let schema = Schema::explicit(json!({ "type": "object", "properties": properties })).unwrap();
    let choices = ["York".to_owned(), "York".into(), "Hull".into()];

    let nested = schema.with_plain_choices("stops.city", &choices).unwrap();
    assert_eq!(
        nested.advertised()["properties"]["stops"]["items"]["properties"]["city"]["enum"],
        json!(["York", "Hull"])
    );
    assert_eq!(
        admit(&nested, json!({ "stops": [{ "city": "hull" }] })),
        Ok(json!({ "stops": [{ "city": "Hull" }] }))
    );

    let none = schema
        .with_plain_choices("tags", &[])
        .unwrap()
        .with_plain_choices("stops.city", &[])
        .unwrap();
    assert!(!none.is_starved() && !none.advertised().to_string().contains("enum"));
    assert!(
        admit(&none, json!({ "tags": ["a"] })).is_err()
            && admit(&none, json!({ "stops": [{ "city": "a" }] })).is_err()
    );

    let lines = |least: usize| {
        let line =
            json!({ "type": "object", "properties": { "sku": of("string") }, "required": ["sku"] });
        let lines = json!({ "type": "array", "items": line, "minItems": least });
        let order =
            json!({ "type": "object", "properties": { "lines": lines }, "required": ["lines"] });
        Schema::explicit(order)
            .unwrap()
            .with_plain_choices("lines.sku", &[])
            .unwrap()
    };
    assert_eq!([0, 1].map(|least| lines(least).is_starved()), [false, true]);
    assert_eq!(lines(0).advertised()["properties"]["lines"]["maxItems"], 0);

    let many = schema
        .with_plain_choices(
            "tags",
            &(0..100).map(|n| format!("t{n}")).collect::<Vec<_>>(),
        )
        .unwrap();
    assert_eq!(
        ["t99", "t100"].map(|tag| admit(&many, json!({ "tags": [tag] })).is_ok()),
        [true, false]
    );

    assert!(
        schema
            .with_plain_choices("n", &choices)
            .err()
            .unwrap()
            .contains("not a string")
    );
    assert!(
        schema
            .with_plain_choices("n.deeper", &choices)
            .err()
            .unwrap()
            .contains("not a field")
    );
}

#[test]
fn a_key_that_is_sent_twice_is_refused() {
    let twice = r#"{"a": 1, "a": 2}"#;
    assert_eq!(
        Limits::default().read(twice).unwrap_err(),
        r#"The input has the key "a" twice in one object."#
    );
    assert!(admit_field(of("object"), twice.into()).is_err());
}

#[test]
fn objects_are_equal_whatever_the_order_of_their_keys() {
    let admit_text = |schema, text| {
        field(schema).admit(&Limits::default().read(text).unwrap(), Limits::default())
    };
    let both = r#"{"v": [{"a": 1, "b": 2}, {"b": 2.0, "a": 1}]}"#;
    assert!(admit_text(json!({ "uniqueItems": true }), both).is_err());
    assert!(admit_text(json!({ "items": { "const": { "a": 1, "b": 2 } } }), both).is_ok());
}

#[test]
fn emptying_a_forms_field_is_not_leaving_it_out() {
    let fields = json!({ "a": { "type": "string", "minLength": 2 }, "b": { "type": "array", "minItems": 1 } });
    let form = Schema::for_form(json!({ "properties": fields })).unwrap();
    assert!(admit(&form, json!({ "a": "" })).is_err() && admit(&form, json!({ "b": [] })).is_err());
}

#[test]
fn a_reference_may_have_escapes_and_indexes() {
    let defs = json!({ "a/b~c": { "anyOf": [of("null"), of("boolean")] } });
    let source =
        json!({ "properties": { "v": { "$ref": "#/$defs/a~1b~0c/anyOf/1" } }, "$defs": defs });
    let schema = Schema::explicit(source).unwrap();
    let verdicts = [json!(true), json!(1)].map(|v| admit(&schema, json!({ "v": v })).is_ok());
    assert_eq!(verdicts, [true, false]);
}
