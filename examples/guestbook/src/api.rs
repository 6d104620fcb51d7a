//! The server functions. With `input_derive`, their arguments are also a tool's input.

use leptos::prelude::*;
use webmcp_leptos::prelude::*;

use crate::{
    book::{Draft, Entry},
    error::BookError,
};

#[server]
pub async fn list_entries() -> Result<Vec<Entry>, BookError> {
    Ok(expect_context::<crate::book::Book>().newest_first())
}

#[server]
pub async fn get_entry(id: u32) -> Result<Entry, BookError> {
    expect_context::<crate::book::Book>().get(id)
}

// An argument cannot have `#[schemars(..)]` limits, so they are on a flattened struct.
#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]
pub async fn sign(#[server(flatten)] draft: Draft) -> Result<Entry, BookError> {
    expect_context::<crate::book::Book>().sign(&draft)
}

#[server(input_derive = (Clone, Serialize, Deserialize, JsonSchema))]
pub async fn like(
    /// The entry to like.
    id: u32,
) -> Result<Entry, BookError> {
    expect_context::<crate::book::Book>().like(id)
}
