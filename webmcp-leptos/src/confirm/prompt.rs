use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use futures::channel::oneshot;
use web_sys::{Event, MouseEvent};

use crate::platform::now;

/// A double click on one question, or typing as it opens, must not answer it.
pub(super) const GUARD_TIME: Duration = Duration::from_millis(500);

/// A question that is on screen. See [`use_confirm_prompt`](crate::use_confirm_prompt).
#[derive(Clone, Debug)]
pub struct Prompt {
    message: String,
    shown_at: Duration,
    answer: Arc<Mutex<Option<oneshot::Sender<bool>>>>,
}

impl Prompt {
    /// The prompt, and where its first answer arrives.
    pub(super) fn new(message: String) -> (Self, oneshot::Receiver<bool>) {
        let (sender, receiver) = oneshot::channel();
        let prompt = Self {
            message,
            shown_at: now(),
            answer: Arc::new(Mutex::new(Some(sender))),
        };
        (prompt, receiver)
    }

    /// Whether `event` came before a person could have read the question.
    pub(super) fn is_too_early(&self, event: &Event) -> bool {
        Duration::from_millis(event.time_stamp() as u64 + 1) < self.shown_at + GUARD_TIME
    }

    /// The question. It may hold an agent's words, so show it as text.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Approves, if `click` is a real one and the question has been up for half a second.
    pub fn allow(&self, click: &MouseEvent) {
        if click.is_trusted() && click.type_() == "click" && !self.is_too_early(click) {
            self.settle(true);
        }
    }

    /// Declines.
    pub fn deny(&self) {
        self.settle(false);
    }

    fn settle(&self, allowed: bool) {
        let mut answer = self.answer.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(sender) = answer.take() {
            _ = sender.send(allowed);
        }
    }
}
