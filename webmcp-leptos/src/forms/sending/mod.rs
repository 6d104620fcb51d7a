//! Sending a form, and finding out what came of it.

mod address;
mod response;
mod send;
mod submission;

pub(super) use self::send::{Sending, listing};
