use std::{
    sync::{Arc, OnceLock},
    time::Duration,
};

use web_sys::MouseEvent;

use crate::page::{runtime, wait};

/// A double click on one question must not approve the next.
pub(super) const GUARD_TIME: Duration = Duration::from_millis(500);

/// A question that is on screen. See [`use_confirm_prompt`](crate::use_confirm_prompt).
#[derive(Clone)]
pub struct Prompt {
    message: String,
    shown_at: Duration,
    answer: Arc<OnceLock<bool>>,
}

impl Prompt {
    pub(super) fn new(message: String) -> Self {
        Self {
            message,
            shown_at: runtime::now(),
            answer: Arc::default(),
        }
    }

    /// The question. It may hold an agent's words, so show it as text.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Approves, if `click` is a real one and the question has been up for half a second.
    pub fn allow(&self, click: &MouseEvent) {
        let clicked_at = Duration::from_millis(click.time_stamp() as u64 + 1);
        if click.is_trusted()
            && click.type_() == "click"
            && clicked_at >= self.shown_at + GUARD_TIME
        {
            self.settle(true);
        }
    }

    /// Declines.
    pub fn deny(&self) {
        self.settle(false);
    }

    fn settle(&self, allowed: bool) {
        _ = self.answer.set(allowed);
        wait::changed();
    }

    pub(super) async fn answer(&self) -> bool {
        wait::until(|| self.answer.get().copied()).await
    }
}
