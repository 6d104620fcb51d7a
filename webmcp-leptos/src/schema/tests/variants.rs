//! The handler gets the input that was checked, whatever serde would make of it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{typed::*, *};

inputs! {
    struct Field<T> { v: T }

    #[serde(untagged)]
    enum Payment {
        Small { #[schemars(range(max = 10))] amount: u32 },
        Approved { amount: u32, approver: String },
    }

    #[serde(untagged)]
    enum Mended {
        Approved { amount: u32, approver: String },
        Small { #[schemars(range(max = 10))] amount: u32 },
    }

    #[serde(untagged)]
    enum SameKeys {
        Small { #[schemars(range(max = 10))] amount: u32 },
        Large { amount: u32 },
    }

    #[serde(untagged)]
    enum ByType { Byte(u8), Wide(i64), Id(uuid::Uuid), Name(String) }

    #[serde(untagged)]
    enum Link {
        Titled { url: url::Url, title: String },
        Plain { title: String },
    }

    #[serde(untagged)]
    enum Target { Url(url::Url), Code(#[schemars(length(max = 3))] String) }

    #[serde(try_from = "u32")]
    struct Even(u32);

    #[serde(untagged)]
    enum Batch { Pairs { count: Even }, Loose { #[schemars(range(max = 10))] count: u32 } }

    #[serde(tag = "kind")]
    enum Order { Of { batches: Vec<Batch> } }

    #[serde(untagged)]
    enum Settings { Named(BTreeMap<String, u8>), Listed(Vec<u8>) }

    struct Range { from: u32, to: u32 }

    struct Source { site: Option<url::Url> }

    struct Search {
        text: Option<String>,
        id: Option<ByType>,
        #[serde(flatten)]
        range: Option<Range>,
        #[serde(flatten)]
        source: Option<Source>,
    }

    #[serde(tag = "kind")]
    enum Job { Searches { list: Vec<Search>, extra: Value }, Pay { payment: Payment } }

    #[serde(untagged)]
    enum Span { Named(Range), Listed(Vec<u32>) }

    enum Colour { Red }

    struct Keys {
        flags: BTreeMap<bool, ()>,
        signed: BTreeMap<i64, char>,
        wide: BTreeMap<u128, i128>,
    }
}

impl TryFrom<u32> for Even {
    type Error = &'static str;

    fn try_from(count: u32) -> Result<Self, Self::Error> {
        count.is_multiple_of(2).then_some(Self(count)).ok_or("odd")
    }
}

fn refusal<T: serde::de::DeserializeOwned + JsonSchema + 'static>(value: Value) -> String {
    error::<Field<T>>(json!({ "v": value }))
}

fn arrives<T: serde::de::DeserializeOwned + JsonSchema + Serialize + 'static>(value: Value) {
    assert_eq!(round_trip::<Field<T>>(json!({ "v": value }))["v"], value);
}

#[test]
fn a_variant_whose_limits_were_not_checked_never_runs() {
    let approved = json!({ "amount": 5000, "approver": "x" });
    // serde alone reads it as the first variant.
    let unchecked = serde_json::from_value(approved.clone());
    assert!(matches!(unchecked, Ok(Payment::Small { amount: 5000 })));

    for error in [
        refusal::<Payment>(approved.clone()),
        refusal::<SameKeys>(json!({ "amount": 5000 })),
        refusal::<Job>(json!({ "kind": "Pay", "payment": approved })),
    ] {
        assert!(
            error.contains("amount: must be at most 10, not 5000"),
            "{error}"
        );
    }
    arrives::<Payment>(json!({ "amount": 5 }));
    arrives::<Mended>(approved);
    arrives::<Mended>(json!({ "amount": 5 }));
}

#[test]
fn a_value_that_its_own_type_refuses_meets_the_limits_of_the_next_variant() {
    let unchecked = serde_json::from_value(json!({ "count": 5001 }));
    assert!(matches!(unchecked, Ok(Batch::Loose { count: 5001 })));

    let order = |count| json!({ "kind": "Of", "batches": [{ "count": 2 }, { "count": count }] });
    for (error, path) in [
        (refusal::<Batch>(json!({ "count": 5001 })), "v"),
        (refusal::<Batch>(json!({ "count": "5001" })), "v"),
        (refusal::<Order>(order(5001)), "v.batches[1]"),
        (refusal::<Target>(json!("not a URL")), "v"),
    ] {
        assert!(error.contains(&format!("{path}: is malformed")), "{error}");
    }
    arrives::<Vec<Batch>>(json!([{ "count": 5000 }, { "count": 3 }]));
    arrives::<Order>(order(5000));
    arrives::<Vec<Target>>(json!(["https://a.example/", "abc"]));
}

#[test]
fn no_key_goes_unexamined() {
    let search = |site| json!({ "site": site });
    let list = [search("https://a.example/"), search("nowhere")];
    let error = refusal::<Job>(json!({ "kind": "Searches", "list": list, "extra": 1 }));
    assert!(
        error.contains("v.list[1].site: would be ignored"),
        "{error}"
    );

    let keys = |count| {
        (0..count)
            .map(|n: u32| (n.to_string(), 1))
            .collect::<Value>()
    };
    arrives::<Settings>(keys(255));
    assert!(refusal::<Settings>(keys(256)).contains("more than 256 different objects and fields"));
    arrives::<BTreeMap<String, u8>>(keys(5000));
    assert!(read::<Field<Value>>(json!({ "v": keys(5000) })).is_ok());
}

#[test]
fn a_list_is_never_read_as_the_fields_of_an_earlier_struct() {
    let unchecked = serde_json::from_value(json!([1, 2]));
    assert!(matches!(unchecked, Ok(Span::Named(_))));

    assert!(refusal::<Span>(json!([1, 2])).contains("can be read as an object with from, to"));
    arrives::<Span>(json!([1, 2, 3]));
    arrives::<Span>(json!([]));
}

#[test]
fn variants_that_differ_by_type_all_arrive() {
    let id = "67e55044-10b1-426f-9247-bb680e5fe0c8";
    arrives::<Vec<ByType>>(json!([1, 5000, -1, id, "Ann", ""]));
    arrives::<Link>(json!({ "url": "https://a.example/", "title": "A" }));
}

#[test]
fn a_variant_never_drops_a_key() {
    let error = refusal::<Payment>(json!({ "amount": 5, "approver": "x" }));
    assert!(error.contains("v.approver: is not a field"), "{error}");
    let error = refusal::<Link>(json!({ "url": "nowhere", "title": "A" }));
    assert!(error.contains("v.url: would be ignored"), "{error}");
}

#[test]
fn half_of_a_flattened_option_is_refused() {
    // serde alone reads it as no range.
    assert!(
        serde_json::from_value::<Search>(json!({ "from": 1 }))
            .unwrap()
            .range
            .is_none()
    );

    for half in [
        json!({ "from": 1 }),
        json!({ "text": "a", "id": "Ann", "from": 1 }),
    ] {
        let error = error::<Search>(half);
        assert!(
            error.contains("from: would be ignored without to"),
            "{error}"
        );
    }
    assert!(error::<Search>(json!({ "site": "nowhere" })).contains("site: would be ignored"));
    for whole in [
        json!({}),
        json!({ "text": "a", "id": "Ann" }),
        json!({ "from": 1, "to": 2 }),
    ] {
        assert_eq!(round_trip::<Search>(whole.clone()), whole);
    }
}

#[test]
fn a_half_is_found_at_the_end_of_a_long_list_inside_an_enum() {
    let mut list = vec![json!({ "text": "a" }); 500];
    let job = |list: &[Value]| json!({ "kind": "Searches", "list": list, "extra": { "any": [{ "a": 1 }] } });
    assert!(read::<Field<Job>>(json!({ "v": job(&list) })).is_ok());
    list.push(json!({ "to": 2 }));
    assert!(refusal::<Job>(job(&list)).contains("v.list[500].to: would be ignored"));
    assert!(refusal::<Vec<Search>>(list.into()).contains("v[500].to: would be ignored"));
}

/// With an explicit schema, only the type is left to go by.
#[test]
fn a_type_alone_drops_only_the_keys_that_it_plainly_lacks() {
    fn parse<T: serde::de::DeserializeOwned>(input: Value) -> Result<(), String> {
        Limits::default().take(input)?.parse::<T>().map(drop)
    }
    let approved = json!({ "v": { "amount": 5000, "approver": "x" } });
    assert!(
        parse::<Field<Payment>>(approved)
            .unwrap_err()
            .contains("v.approver: would be ignored")
    );
    let pay = json!({ "kind": "Pay", "payment": { "amount": 5000, "approver": "x" } });
    let error = parse::<Job>(pay).unwrap_err();
    assert!(
        error.contains("payment.approver: would be ignored"),
        "{error}"
    );
    assert!(
        parse::<Search>(json!({ "to": 1 }))
            .unwrap_err()
            .contains("without from")
    );
    assert_eq!(
        parse::<Range>(json!({ "from": 1, "to": 2, "note": { "a": 1 } })),
        Ok(())
    );
    let error = parse::<Range>(json!({ "from": "x".repeat(100_000) })).unwrap_err();
    assert!(error.ends_with("from: must be u32"), "{error}");
}

#[test]
fn map_keys_and_enums_are_read_as_serde_json_reads_them() {
    arrives::<Keys>(
        json!({ "flags": { "true": null }, "signed": { "-3": "é" }, "wide": { u128::MAX.to_string(): -1 } }),
    );
    let unit = Limits::default()
        .take(json!(["Red", { "Red": null }]))
        .unwrap();
    assert_eq!(unit.parse::<Vec<Colour>>().unwrap().len(), 2);
    assert!(unit.parse::<(Colour,)>().is_err());
}
