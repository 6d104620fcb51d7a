//! The schema of a Rust type, before it is made.

#[cfg(feature = "schemars")]
use std::any::TypeId;

use super::{Schema, SchemaResult};

/// Names a type's schema. It refers to none of the code that rewrites and compiles one, so that a
/// split build can leave that code out of the first load.
#[derive(Clone, Copy, Debug)]
pub enum TypeSchema {
    NoInput,
    #[cfg(feature = "schemars")]
    Derived(
        TypeId,
        fn(&mut schemars::SchemaGenerator) -> schemars::Schema,
    ),
}

impl TypeSchema {
    #[cfg(feature = "schemars")]
    pub(crate) fn of<T: schemars::JsonSchema + 'static>() -> Self {
        Self::Derived(TypeId::of::<T>(), T::json_schema)
    }

    /// Names the schema of what `Json<T>` writes. See [`Self::output_schema`].
    #[cfg(feature = "schemars")]
    pub(crate) fn for_output<T: schemars::JsonSchema + 'static>() -> Self {
        Self::of::<T>()
    }

    /// The `outputSchema` to advertise for the type.
    pub(crate) fn output_schema(self) -> Result<serde_json::Value, String> {
        match self {
            Self::NoInput => Err("its output has no type".into()),
            #[cfg(feature = "schemars")]
            Self::Derived(_, generate) => super::output::schema(generate),
        }
    }

    pub(crate) fn compile(self) -> SchemaResult {
        match self {
            Self::NoInput => Schema::no_input(),
            #[cfg(feature = "schemars")]
            Self::Derived(id, generate) => super::derive::cached(id, generate),
        }
    }
}
