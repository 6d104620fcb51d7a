//! The large parts of the engine that many apps never use.
//!
//! A chunk is linked whole, whatever the front asks of it. So each such part runs only behind a flag
//! that its hook sets. In an app without that hook nothing sets the flag, and link-time optimization
//! drops the part, together with the JavaScript bindings that it would add to the first load.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) static CHOICES: Part = Part::new();
pub(crate) static DIALOG: Part = Part::new();
pub(crate) static FORMS: Part = Part::new();

pub(crate) struct Part(AtomicBool);

// The methods are inlined, as the optimizer cannot follow a flag whose address is passed on.
impl Part {
    const fn new() -> Self {
        Self(AtomicBool::new(false))
    }

    /// The front calls this before it asks the engine for the part.
    #[inline(always)]
    pub(crate) fn keep(&self) {
        self.0.store(true, Relaxed);
    }

    /// The engine calls this before the part's code. It holds in every build, so that any test of a
    /// hook finds a missing [`keep`](Self::keep).
    #[inline(always)]
    pub(super) fn enter(&self) {
        assert!(self.0.load(Relaxed), "the part was not kept");
    }
}
