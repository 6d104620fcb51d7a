//! The engine as part of the program. Its type is known, so the linker drops what the app never uses.

use super::{interface::Whole, parts};
use crate::{page::demand, registry::ToolStatus, tool::ToolError};

/// The engine, which is always there.
pub(crate) fn engine() -> Result<&'static Whole, ToolStatus> {
    Ok(&Whole)
}

pub(crate) fn form_engine() -> Option<&'static Whole> {
    parts::FORMS.keep();
    Some(&Whole)
}

/// The engine, for the page's own code.
pub(crate) async fn open() -> Result<&'static Whole, ToolError> {
    demand::want();
    Ok(&Whole)
}
