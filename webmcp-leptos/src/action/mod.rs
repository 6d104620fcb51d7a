//! Following an action's dispatch to its result.

mod multi;
mod output;
mod single;
mod source;
mod steps;
mod tracker;

pub use self::{output::ActionOutput, source::ToolAction};
pub(crate) use self::{
    output::answer_for,
    source::Track,
    steps::{follow_redirect, wait_for},
    tracker::{RESULT_LIMIT, Tracker, no_result, turn},
};
