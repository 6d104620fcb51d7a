//! The schema of a Rust type, made once.

use std::{
    any::TypeId,
    sync::{Arc, Mutex, PoisonError},
};

use schemars::{SchemaGenerator, generate::SchemaSettings};

use super::{Origin, Schema, SchemaResult, portable};

pub(super) fn cached(
    id: TypeId,
    generate: fn(&mut SchemaGenerator) -> schemars::Schema,
) -> SchemaResult {
    static SCHEMAS: Mutex<Vec<(TypeId, SchemaResult)>> = Mutex::new(Vec::new());
    let schemas = || SCHEMAS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, schema)) = schemas().iter().find(|(known, _)| *known == id) {
        return schema.clone();
    }
    let mut settings = SchemaSettings::draft2020_12();
    settings.inline_subschemas = true;
    let raw = generate(&mut settings.into_generator()).to_value();
    let schema = portable::rewrite(raw)
        .and_then(|source| Schema::compile(source, Origin::Derived))
        .map(Arc::new);
    schemas().push((id, schema.clone()));
    schema
}
