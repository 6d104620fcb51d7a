//! A field whose value lives in a signal.

use serde_json::Value;

use crate::schema::{Input, TypeSchema};

/// A signal with its type erased. Its schema and inputs are objects of one member, `value`.
pub(crate) struct Binding {
    pub(super) name: String,
    pub(super) description: String,
    pub(super) schema: TypeSchema,
    /// The value as the signal would hold it.
    pub(super) normalize: fn(&Input) -> Result<Value, String>,
    pub(super) read: Box<dyn Fn() -> Option<Value> + Send + Sync>,
    pub(super) write: Box<dyn Fn(&Input) + Send + Sync>,
}

impl Binding {
    /// Whether the signal holds an `Option`.
    pub(super) fn is_option(&self) -> bool {
        let schema = self.schema.compile();
        schema.is_ok_and(|schema| schema.advertised()["required"][0].is_null())
    }
}

#[cfg(feature = "schemars")]
mod typed {
    use leptos::prelude::{Set, WithUntracked};
    use schemars::JsonSchema;
    use serde::{Deserialize, Serialize, de::DeserializeOwned};

    use super::{Binding, Input, TypeSchema};

    #[derive(Deserialize, JsonSchema)]
    struct Slot<T> {
        value: T,
    }

    impl Binding {
        pub(crate) fn new<T, S>(name: String, description: String, signal: S) -> Self
        where
            T: Serialize + DeserializeOwned + JsonSchema + 'static,
            S: WithUntracked<Value = T> + Set<Value = T> + Clone + Send + Sync + 'static,
        {
            let source = signal.clone();
            let read =
                move || source.try_with_untracked(|value| serde_json::to_value(value).ok())?;
            let write = move |input: &Input| {
                if let Ok(Slot { value }) = input.parse() {
                    signal.try_set(value);
                }
            };
            Self {
                name,
                description,
                schema: TypeSchema::of::<Slot<T>>(),
                normalize: |input| {
                    let slot: Slot<T> = input.parse()?;
                    serde_json::to_value(slot.value).map_err(|error| error.to_string())
                },
                read: Box::new(read),
                write: Box::new(write),
            }
        }
    }
}
