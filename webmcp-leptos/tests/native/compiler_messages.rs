//! A wrong handler gets a short message. After a change of wording, run with `TRYBUILD=overwrite`.

#[test]
fn wrong_handlers_are_explained() {
    trybuild::TestCases::new().compile_fail("tests/misuse/*.rs");
}
