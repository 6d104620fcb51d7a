//! What a tool accepts: the advertised JSON Schema, and the repair and validation of input.

mod check;
mod choices;
#[cfg(feature = "schemars")]
mod derive;
mod explain;
mod format;
mod input;
mod limits;
mod number;
mod of_type;
#[cfg(feature = "schemars")]
mod portable;
mod repair;
mod rule;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod text;

use std::sync::Arc;

use serde_json::{Map, Value};

use self::{check::Checker, rule::Rules};
pub(crate) use self::{
    explain::{Faults, advised, quote},
    input::Input,
    limits::Limits,
    number::is_multiple,
    of_type::TypeSchema,
    text::lower_case,
};
use crate::json;

/// A schema, or why it cannot be a tool's.
pub(crate) type SchemaResult = Result<Arc<Schema>, String>;

/// Who wrote a schema, which decides how it is read.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    /// The author's own JSON. It means what JSON Schema says and is advertised unchanged.
    Explicit,
    /// Made from a Rust type. It carries marks that are enforced but not advertised.
    #[cfg(feature = "schemars")]
    Derived,
}

/// A tool's input schema, ready to advertise and to enforce.
pub struct Schema {
    source: Value,
    origin: Origin,
    advertised: Value,
    rules: Rules,
    /// A required field has no choices at present, so no input can be right.
    starved: bool,
}

impl Schema {
    pub(crate) fn explicit(source: Value) -> Result<Self, String> {
        Self::compile(source, Origin::Explicit)
    }

    /// The schema of a tool that takes nothing.
    pub(crate) fn no_input() -> SchemaResult {
        let members = [
            ("type", "object".into()),
            ("properties", Map::new().into()),
            ("additionalProperties", false.into()),
        ];
        Self::explicit(json::object(members)).map(Arc::new)
    }

    fn compile(mut source: Value, origin: Origin) -> Result<Self, String> {
        // Chromium crashes the tab on a schema that is nested a few hundred deep.
        if !json::normalize(&mut source, 64) {
            return Err("its schema is nested more than 64 levels deep".into());
        }
        if source["type"] != "object" {
            return Err(r#"its schema must have "type": "object" at the root"#.into());
        }
        let rules = Rules::compile(&source, origin)?;
        let advertised = match origin {
            Origin::Explicit => source.clone(),
            #[cfg(feature = "schemars")]
            Origin::Derived => portable::without_marks(source.clone()),
        };
        Ok(Self {
            source,
            origin,
            advertised,
            rules,
            starved: false,
        })
    }

    /// Advertises more than this schema enforces. The tool's handler must enforce the rest.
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
        let input = input.value();
        let mut exact = Map::new();
        if Checker::new(&self.rules, &exact).accepts(Rules::ROOT, input) {
            return Ok(None);
        }
        let mut repaired = input.clone();
        repair::repair(&self.rules, &mut repaired, &mut exact);
        // JSON that was inside a string has not been measured yet.
        limits.check_depth(&mut repaired)?;
        match Checker::new(&self.rules, &exact).faults(&repaired) {
            None => Ok(Some(Input::new(repaired))),
            Some(faults) => Err(faults.finish()),
        }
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
