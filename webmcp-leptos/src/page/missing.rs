//! Tools that should be on the page, but whose code or manifest failed to load.

use std::{cell::Cell, time::Duration};

use crate::platform::sleep;

thread_local! {
    static FAILED_LOADS: Cell<u32> = const { Cell::new(0) };
}

/// Some tools are missing, until this is dropped.
pub(crate) struct Missing(());

impl Missing {
    pub(crate) fn new() -> Self {
        FAILED_LOADS.update(|count| count + 1);
        Self(())
    }

    #[allow(dead_code, reason = "only optional features navigate")]
    pub(crate) fn any() -> bool {
        FAILED_LOADS.get() > 0
    }
}

impl Drop for Missing {
    fn drop(&mut self) {
        FAILED_LOADS.update(|count| count.saturating_sub(1));
    }
}

/// A second after the first failure, and twice as long after each further one, up to 32 seconds.
pub(crate) async fn pause_before_retry(earlier_failures: u32) {
    sleep(Duration::from_secs(1 << earlier_failures.min(5))).await;
}
