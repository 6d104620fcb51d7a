//! What a tool accepts: the advertised JSON Schema, and the repair and validation of input.

mod advertise;
#[allow(dead_code, reason = "some of it is only for the checks")]
pub(crate) mod api_rules;
mod check;
mod choices;
mod compile;
#[cfg(feature = "schemars")]
mod derive;
mod doubts;
mod draft7;
mod explain;
mod faults;
mod format;
mod input;
mod limits;
mod marks;
mod number;
mod of_type;
mod options;
#[cfg(feature = "schemars")]
mod output;
mod pattern;
#[cfg(feature = "schemars")]
mod portable;
mod readings;
mod references;
mod repair;
mod rule;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod text;
mod typed;
mod verdicts;
mod walk;

use std::sync::Arc;

use serde_json::{Map, Value};

#[cfg(any(feature = "devtools", feature = "testing"))]
pub(crate) use self::advertise::MANY_CHOICES;
pub(crate) use self::choices::{Choice, choice_field};
pub(crate) use self::{
    advertise::advertise,
    faults::{Faults, advised, quote},
    input::Input,
    limits::Limits,
    number::is_multiple,
    of_type::TypeSchema,
    text::lower_case,
};
use self::{
    check::{Checker, Exact},
    rule::Rules,
};
use crate::json;

/// Chromium crashes the tab on a schema that is nested a few hundred deep.
const DEEPEST_SCHEMA: usize = 64;

/// A schema, or why it cannot be a tool's.
pub(crate) type SchemaResult = Result<Arc<Schema>, String>;

/// Who wrote a schema, which decides how it is read.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The author's own JSON. It means what JSON Schema says.
    Explicit,
    /// Made from a form's controls, whose patterns are HTML's.
    Form,
    /// Made from a Rust type. It carries marks that are enforced but not advertised.
    Derived,
}

/// A tool's input schema, ready to advertise and to enforce.
pub struct Schema {
    source: Value,
    advertised: Value,
    rules: Rules,
    /// A required field has no choices at present, so no input can be right.
    starved: bool,
}

impl Schema {
    pub(crate) fn explicit(source: Value) -> Result<Self, String> {
        Self::compile(source, Origin::Explicit)
    }

    /// Like [`Self::explicit`], but patterns are HTML's, and emptying a field is never taken for
    /// leaving it out because it is too short.
    pub(crate) fn for_form(source: Value) -> Result<Self, String> {
        Self::compile(source, Origin::Form)
    }

    /// The schema of a tool that takes nothing.
    pub(crate) fn no_input() -> SchemaResult {
        let members = [
            ("type", "object".into()),
            ("properties", Map::new().into()),
            ("additionalProperties", false.into()),
        ];
        Self::compile(json::object(members), Origin::Derived).map(Arc::new)
    }

    fn compile(mut source: Value, origin: Origin) -> Result<Self, String> {
        check_depth(&mut source)?;
        // A call's input is always an object, so a schema need not say so.
        let kind = source
            .as_object_mut()
            .map(|root| root.entry("type").or_insert("object".into()));
        if kind.is_none_or(|kind| *kind != "object") {
            return Err(r#"its schema must have "type": "object" at the root"#.into());
        }
        let rules = Rules::compile(&source, origin)?;
        let advertised = advertise(match origin {
            #[cfg(feature = "schemars")]
            Origin::Derived => portable::without_marks(source.clone()),
            Origin::Explicit => draft7::updated(source.clone()),
            _ => source.clone(),
        });
        Ok(Self {
            source,
            advertised,
            rules,
            starved: false,
        })
    }

    /// Advertises more than this schema enforces. The tool's handler must enforce the rest.
    /// Pass what was not taken from another schema through [`advertise()`] first.
    pub(crate) fn advertising(self, advertised: Value) -> Self {
        Self { advertised, ..self }
    }

    pub(crate) fn advertised(&self) -> &Value {
        &self.advertised
    }

    pub(crate) fn is_starved(&self) -> bool {
        self.starved
    }

    /// Accepts `input` as sent (`None`) or repaired (`Some`), or says what is wrong with it.
    pub(crate) fn admit(&self, input: &Input, limits: Limits) -> Result<Option<Input>, String> {
        let (sent, mut exact) = (input.root(), Exact::new());
        let mut checker = Checker::new(&self.rules, &exact, sent);
        if checker.accepts(Rules::ROOT, sent) {
            input.set_doubts(checker.doubts);
            return Ok(None);
        }
        // JSON that was inside a string has not been measured yet.
        let repaired = repair::repair(&self.rules, sent, &mut exact)
            .map(|text| limits.tape(text).map(Input::new))
            .transpose()?;
        let judged = repaired.as_ref().unwrap_or(input);
        let mut checker = Checker::new(&self.rules, &exact, judged.root());
        if let Some(faults) = checker.faults() {
            return Err(faults.finish());
        }
        judged.set_doubts(checker.doubts);
        Ok(repaired)
    }
}

fn check_depth(schema: &mut Value) -> Result<(), String> {
    if json::normalize(schema, DEEPEST_SCHEMA) {
        Ok(())
    } else {
        Err(format!(
            "its schema is nested more than {DEEPEST_SCHEMA} levels deep"
        ))
    }
}

/// The schema of an object with these properties and no others.
pub(crate) fn closed_object(properties: Value, required: &[impl AsRef<str>]) -> Value {
    json::object([
        ("type", "object".into()),
        ("properties", properties),
        ("required", required.iter().map(AsRef::as_ref).collect()),
        ("additionalProperties", false.into()),
    ])
}

impl PartialEq for Schema {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.advertised == other.advertised
    }
}
