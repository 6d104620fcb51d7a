//! The reader and the writer, with serde_json as the oracle.

use fastrand::Rng;
use serde_json::json;

use super::*;

/// What a document is made of, right and wrong.
const NUMBERS: &str = "0 -0 7 -12 999999999 2147483648 -2147483649 9007199254740993 18446744073709551615 \
    18446744073709551616 -9223372036854775808 -9223372036854775809 1.0 0.1 -2.5e-3 1E+2 5e-324 1e999";
const CHARACTERS: &str =
    r#"a é 💚 , [ \" \\ \/ \b \f \n \r \t \u0000 \u00E9 \ud83d\udc9a \ud83d \udc9a"#;
const NOISE: &str = "{}[],:\"\\ \t\n\0-+.0e1tu";

fn piece<'a>(rng: &mut Rng, pieces: &'a str) -> &'a str {
    rng.choice(pieces.split(' ').collect::<Vec<_>>()).unwrap()
}

fn string(rng: &mut Rng) -> String {
    let inner: String = (0..rng.u8(..3)).map(|_| piece(rng, CHARACTERS)).collect();
    format!("\"{inner}\"")
}

fn document(rng: &mut Rng, depth: u8) -> String {
    let parts = |rng: &mut Rng, part: &dyn Fn(&mut Rng) -> String| {
        (0..rng.u8(..4))
            .map(|_| part(rng))
            .collect::<Vec<_>>()
            .join(", ")
    };
    match rng.u8(..if depth == 0 { 4 } else { 8 }) {
        0 => piece(rng, "true false null").into(),
        1 => piece(rng, NUMBERS).into(),
        2 => format!("{:e}", f64::from_bits(rng.u64(..))),
        3 => string(rng),
        4 | 5 => format!("[{}]", parts(rng, &|rng| document(rng, depth - 1))),
        _ => {
            let member = |rng: &mut Rng| format!("{}:\n{}", string(rng), document(rng, depth - 1));
            format!("{{{}}}", parts(rng, &member))
        }
    }
}

#[test]
fn the_reader_agrees_with_serde_json_on_sound_and_damaged_text() {
    let (mut read, mut refused) = (0, 0);
    for seed in 0..30_000 {
        let mut rng = Rng::with_seed(seed);
        let mut characters: Vec<char> = document(&mut rng, 3).chars().collect();
        let at = rng.usize(..characters.len());
        match rng.u8(..4) {
            0 => _ = characters.remove(at),
            1 => characters.insert(
                at,
                rng.choice(NOISE.as_bytes())
                    .map(|&byte| byte.into())
                    .unwrap(),
            ),
            _ => {}
        }
        let text: String = characters.into_iter().collect();
        let (tape, mut expected) = match (
            Tape::read(text.clone(), DEEPEST),
            serde_json::from_str(&text),
        ) {
            (Ok(tape), Ok(expected)) => (tape, expected),
            (Err(_), Err(_)) => {
                refused += 1;
                continue;
            }
            (ours, theirs) => panic!("{text}: {:?}, but {theirs:?}", ours.err()),
        };
        read += 1;
        normalize(&mut expected, DEEPEST);
        assert_eq!(tape.root().to_value(), expected, "{text}");
        for written in [tape.root().to_text(), tape.root().identity(usize::MAX)] {
            assert_eq!(
                serde_json::from_str::<Value>(&written).unwrap(),
                expected,
                "{text}"
            );
        }
    }
    assert!(read > 10_000 && refused > 10_000, "{read}, {refused}");
}

#[test]
fn an_answer_keeps_its_floats() {
    assert_eq!(parse("[1.0, 1]").unwrap(), json!([1.0, 1]));
}

#[test]
fn a_repeated_key_is_found_in_small_and_large_objects() {
    for others in [0, 20] {
        let others: String = (0..others)
            .map(|n| format!(r#""k{n}":{{"a":1}},"#))
            .collect();
        let tape = |last| Tape::read(format!(r#"[{{"a":1,{others}"{last}":2}}]"#), 3).unwrap();
        assert_eq!(tape(r"\u0061").repeated_key(), Some("a"));
        assert_eq!(tape("b").repeated_key(), None);
    }
}

#[test]
fn the_start_of_a_huge_value_is_all_that_is_written() {
    for value in [json!(vec![1; 100_000]), json!({ "é".repeat(100_000): 1 })] {
        let tape = Tape::read(text(&value), 1).unwrap();
        let start = tape.root().start_of_text(80);
        assert!(start.len() < 200 && start.as_bytes()[..80] == text(&value).as_bytes()[..80]);
    }
}
