//! Turns checked input into the handler's type, and refuses it if the type would drop a part.

mod audit;
mod deserializer;
mod error;
mod key;
mod trace;

use serde::Deserialize;

use self::{deserializer::Source, error::Error};
use super::doubts::Doubts;
use crate::json::Node;

pub(super) fn read<'a, T: Deserialize<'a>>(node: Node<'a>, doubts: &'a Doubts) -> Result<T, Error> {
    Source::new(node, doubts).read()
}
