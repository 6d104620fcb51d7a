//! Filling a form: set each field, let the page come to rest, and read the form back.

mod asked;
mod fill;
mod hold_back;
mod mark;
mod problems;
mod read_back;
mod typing;

pub(super) use self::{
    asked::Asked,
    fill::fill,
    mark::Mark,
    problems::{Problems, page_complaints, without_users_values},
    read_back::ReadBack,
};
