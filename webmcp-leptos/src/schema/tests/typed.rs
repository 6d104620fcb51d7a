//! What the tests of derived schemas share.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use super::*;

macro_rules! inputs {
    ($($item:item)*) => { $(#[derive(Deserialize, JsonSchema, Serialize)] $item)* };
}
pub(super) use inputs;

/// The whole way to a typed value.
pub(super) fn read<T: DeserializeOwned + JsonSchema + 'static>(input: Value) -> Result<T, String> {
    let sent = Limits::default().take(input)?;
    let repaired = derived::<T>().unwrap().admit(&sent, Limits::default())?;
    repaired.unwrap_or(sent).parse()
}

pub(super) fn error<T: DeserializeOwned + JsonSchema + 'static>(input: Value) -> String {
    read::<T>(input).err().expect("the input was accepted")
}

pub(super) fn round_trip<T: DeserializeOwned + JsonSchema + Serialize + 'static>(
    input: Value,
) -> Value {
    let mut output = json!(read::<T>(input).unwrap());
    output
        .as_object_mut()
        .unwrap()
        .retain(|_, field| !field.is_null());
    output
}
