//! What can be seen of serde's work on a value that it has copied into its own buffer.
//!
//! serde makes errors with no deserializer at hand, so they are counted for the thread.

use std::cell::Cell;

#[derive(Clone, Copy)]
pub(super) struct Trace {
    /// How many errors were made, those that serde discarded included.
    pub(super) errors: u32,
    /// The field that the latest error missed, if that is what it was about.
    pub(super) missed: Option<&'static str>,
    /// A value of the right kind was refused, which a schema may not have foreseen.
    pub(super) refused: bool,
    /// An object went into the buffer.
    pub(super) buffered: bool,
}

const EMPTY: Trace = Trace {
    errors: 0,
    missed: None,
    refused: false,
    buffered: false,
};

thread_local! {
    static CURRENT: Cell<Trace> = const { Cell::new(EMPTY) };
}

impl Trace {
    /// Starts a trace, and gives the one that it interrupts.
    pub(super) fn start() -> Self {
        CURRENT.replace(EMPTY)
    }

    /// Ends the current trace and gives it. `self` goes on.
    pub(super) fn resume(self) -> Self {
        CURRENT.replace(self)
    }

    /// Whether the deserializer saw all that serde did.
    pub(super) fn was_in_sight(self) -> bool {
        self.errors == 0 && !self.buffered
    }

    pub(super) fn note_error() {
        CURRENT.update(|trace| Self {
            errors: trace.errors.wrapping_add(1),
            missed: None,
            ..trace
        });
    }

    pub(super) fn note_missed(field: &'static str) {
        let missed = Some(field);
        CURRENT.update(|trace| Self { missed, ..trace });
    }

    pub(super) fn note_refusal() {
        let refused = true;
        CURRENT.update(|trace| Self { refused, ..trace });
    }

    pub(super) fn note_buffering() {
        let buffered = true;
        CURRENT.update(|trace| Self { buffered, ..trace });
    }
}
