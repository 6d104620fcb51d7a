//! One question at a time, in order of arrival.

use crate::{
    page::{Line, Place},
    tool::{ErrorCode, ToolContext, ToolError},
};

/// The open question and those behind it.
const CAPACITY: usize = 8;

thread_local! {
    static LINE: Line = const { Line::new() };
}

pub(super) async fn take_turn(context: &ToolContext) -> Result<Place, ToolError> {
    if LINE.with(Line::len) >= CAPACITY {
        return Err(ToolError::new(
            ErrorCode::Busy,
            "The user has too many open questions. Try again when they are answered.",
        ));
    }
    let place = Line::join(&LINE);
    // A call that panics is never dropped, and must not hold up the line.
    let abandoned = place.clone();
    context.on_abort(Box::new(move || drop(abandoned)));
    place.until(<[_]>::first).await;
    Ok(place)
}
