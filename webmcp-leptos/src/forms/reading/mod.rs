//! A form as it is at one moment: its fields, what they accept and hold, and what is withheld.

mod accepts;
mod buttons;
mod constraints;
mod control;
mod field;
mod files;
mod form;
mod keys;
mod labels;
mod picks;
mod schema;
mod secrets;
mod visibility;

pub(super) use self::{
    accepts::slot,
    control::Control,
    field::{Field, Kind, is_blank, text_set},
    files::file_list,
    form::Reading,
    labels::{Labels, known_as, text},
    picks::Pick,
    schema::Draft,
    visibility::is_on_show,
};
