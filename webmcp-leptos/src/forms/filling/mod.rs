//! Filling a form: set each field, let the page come to rest, and read the form back.

mod asked;
mod fill;
mod hold_back;
mod mark;
mod problems;
mod quotes;
mod read_back;
mod touched;
mod typing;
mod users_values;

pub(super) use self::{
    asked::Asked,
    fill::{Filled, fill},
    mark::Mark,
    problems::{Problems, page_complaints},
    read_back::ReadBack,
    touched::Touched,
    users_values::UsersValues,
};
