//! What the library needs of the place where it runs.

mod js;

pub(crate) use self::js::{member, text_of};
