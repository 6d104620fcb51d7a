//! One question at a time, in order of arrival.

use std::{
    cell::RefCell,
    sync::{Arc, Weak},
};

use crate::{
    page::wait::{changed, until},
    tool::{ErrorCode, ToolContext, ToolError},
};

/// The open question and those behind it.
const CAPACITY: usize = 8;

thread_local! {
    static LINE: RefCell<Vec<Weak<()>>> = const { RefCell::new(Vec::new()) };
}

/// A place in line, given up when dropped.
pub(super) struct Turn(Arc<()>);

impl Drop for Turn {
    fn drop(&mut self) {
        leave(&Arc::downgrade(&self.0));
    }
}

fn leave(place: &Weak<()>) {
    _ = LINE.try_with(|line| line.borrow_mut().retain(|other| !other.ptr_eq(place)));
    changed();
}

pub(super) async fn take_turn(context: &ToolContext) -> Result<Turn, ToolError> {
    if LINE.with_borrow(Vec::len) >= CAPACITY {
        return Err(ToolError::new(
            ErrorCode::Busy,
            "The user has too many open questions. Try again when they are answered.",
        ));
    }
    let turn = Turn(Arc::new(()));
    let place = Arc::downgrade(&turn.0);
    LINE.with_borrow_mut(|line| line.push(place.clone()));
    // A call that panics is never dropped, and must not hold up the line.
    let abandoned = place.clone();
    context.on_abort(Box::new(move || leave(&abandoned)));
    until(|| LINE.with_borrow(|line| line.first()?.ptr_eq(&place).then_some(()))).await;
    Ok(turn)
}
