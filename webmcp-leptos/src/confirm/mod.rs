//! Questions to the user.

mod ask;
mod dialog;
mod handler;
mod options;
mod prompt;
mod question;

pub(crate) use self::ask::{ask, nobody_to_ask};
pub use self::{
    handler::{use_confirm_handler, use_confirm_prompt},
    options::{ConfirmOptions, use_confirm_options},
    prompt::Prompt,
    question::{ConfirmFn, IntoQuestion},
};
