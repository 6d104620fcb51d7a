use super::{
    super::{Choice, advertise, choice_field},
    *,
};

fn choice(value: impl Into<Value>, label: &str) -> Choice {
    Choice {
        value: value.into(),
        label: Some(label.into()),
    }
}

fn limited(schema: Value, choices: &[Choice]) -> Schema {
    field(schema).with_choices("v", choices).unwrap()
}

fn send(schema: &Schema, value: impl Into<Value>) -> Result<Value, String> {
    admit(schema, json!({ "v": value.into() })).map(|input| input["v"].clone())
}

fn airports() -> Vec<Choice> {
    let mut airports: Vec<_> = (0..2998)
        .map(|n| choice(format!("X{n}"), &format!("Strip {n}")))
        .collect();
    airports.extend([
        choice("LHR", "London Heathrow"),
        choice("LGW", "London Gatwick"),
    ]);
    airports
}

#[test]
fn a_short_list_is_advertised_with_its_labels() {
    let choices = [choice(7, "Rovers"), choice(9, "Town"), choice(7, "Again")];
    let schema = limited(
        json!({ "type": "array", "items": { "type": "integer" } }),
        &choices,
    );
    assert_eq!(
        schema.advertised()["properties"]["v"]["items"],
        json!({ "type": "integer", "enum": [7, 9], "description": "7: Rovers\n9: Town" })
    );
    assert_eq!(send(&schema, json!([7, "9", "town"])), Ok(json!([7, 9, 9])));
    assert!(
        send(&schema, json!([8]))
            .unwrap_err()
            .ends_with("one of 7 (Rovers), 9 (Town), not 8")
    );
}

#[test]
fn a_long_list_is_enforced_and_only_counted() {
    for schema in [
        limited(json!({ "type": "string" }), &airports()),
        field(choice_field(&airports())),
    ] {
        let advertised = &schema.advertised()["properties"]["v"];
        assert_eq!(*advertised, advertise(choice_field(&airports())));
        assert!(advertised.to_string().len() < 200 && advertised.to_string().contains("(3000)"));
        for sent in ["LHR", "lhr", "london heathrow"] {
            assert_eq!(send(&schema, sent), Ok(json!("LHR")));
        }
        for (sent, nearest) in [
            (
                "London",
                r#""LHR" (London Heathrow), "LGW" (London Gatwick), "#,
            ),
            ("Gatwik", r#""LGW" (London Gatwick), "#),
        ] {
            let error = send(&schema, sent).unwrap_err();
            let expected = format!("is not one of the 3000 choices. The nearest are {nearest}");
            assert!(error.contains(&expected), "{error}");
        }
    }
}

#[test]
fn a_label_that_could_mean_two_values_is_refused() {
    let choices = [choice(1, "2"), choice(2, "Same"), choice(3, "same")];
    let schema = field(choice_field(&choices));
    assert_eq!(send(&schema, 2), Ok(json!(2)));
    assert!(send(&schema, "2").is_err() && send(&schema, "Same").is_err());
}

#[test]
fn an_integer_that_javascript_would_round_is_offered_as_digits() {
    let schema = field(choice_field(&[choice(u64::MAX, "Last")]));
    let digits = u64::MAX.to_string();
    assert_eq!(
        schema.advertised()["properties"]["v"]["enum"],
        json!([digits])
    );
    for sent in [digits.as_str(), "Last"] {
        assert_eq!(send(&schema, sent), Ok(json!(u64::MAX)));
    }
}

#[test]
fn integers_fit_a_string_field_and_no_choices_fit_any() {
    assert_eq!(
        send(
            &limited(json!({ "type": "string" }), &[choice(7, "Rovers")]),
            7
        ),
        Ok(json!("7"))
    );
    assert_eq!(
        limited(json!({ "type": "integer" }), &[]).advertised()["properties"],
        json!({})
    );
    assert!(
        field(json!({ "type": "boolean" }))
            .with_choices("v", &[])
            .is_err()
    );
}
