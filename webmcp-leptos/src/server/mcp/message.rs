//! Takes a call's arguments out of its message. rmcp would read them into a tree of more than 150
//! times their size, so it gets only the rest, and the pipeline reads the arguments' own text.

use axum::{body::Bytes, http::StatusCode};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::server::request::Refusal;

/// The limit on a message apart from its arguments.
pub(super) const ENVELOPE_BYTES: usize = 32 << 10;

pub(super) struct Message {
    /// The message, with `{}` for its arguments.
    pub(super) envelope: Bytes,
    pub(super) arguments: Option<Bytes>,
}

#[derive(Deserialize)]
struct WithParams<'a> {
    #[serde(borrow)]
    params: WithArguments<'a>,
}

#[derive(Deserialize)]
struct WithArguments<'a> {
    #[serde(borrow)]
    arguments: &'a RawValue,
}

impl Message {
    pub(super) fn split(body: Bytes) -> Result<Self, Refusal> {
        let found = serde_json::from_slice::<WithParams>(&body).ok();
        let arguments = found.map(|found| body.slice_ref(found.params.arguments.get().as_bytes()));
        if body.len() - arguments.as_ref().map_or(0, Bytes::len) > ENVELOPE_BYTES {
            let reason = format!(
                "A message must be JSON, of at most {ENVELOPE_BYTES} bytes apart from its arguments."
            );
            return Err((StatusCode::PAYLOAD_TOO_LARGE, reason));
        }
        let envelope = match &arguments {
            Some(arguments) => with_empty_object(&body, arguments),
            None => body,
        };
        Ok(Self {
            envelope,
            arguments,
        })
    }
}

/// `whole`, with `{}` in place of `part`, which is a slice of it.
fn with_empty_object(whole: &[u8], part: &[u8]) -> Bytes {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    let (before, after) = (&whole[..start], &whole[start + part.len()..]);
    [before, b"{}", after].concat().into()
}
