//! What an answer waits for after an action or a server function has ended.

use crate::{
    page::{has_router, rest},
    platform::{location, next_frame, unless, within},
    tool::{Phase, Step, ToolResult},
};

/// Answers after the navigation that the result leads to, if there is one, and says where it ended.
pub(crate) fn follow_redirect() -> Step {
    let has_router = has_router();
    Step::after(Phase::Redirect, move |result, context| async move {
        let arrived = unless(context.unloading(), arrival(has_router)).await;
        match arrived.unwrap_or_else(|destination| destination) {
            Some(location) => with_location(result, &location),
            None => result,
        }
    })
}

async fn arrival(has_router: bool) -> Option<String> {
    let from = location();
    if has_router {
        // The router follows a server function's redirect at the next frame.
        next_frame().await;
    }
    rest::settle().await;
    if location() == from {
        return None;
    }
    rest::come_to_rest().await;
    // The query and the fragment may hold what the user typed, or a token.
    location().split(['?', '#']).next().map(Into::into)
}

fn with_location(result: ToolResult, location: &str) -> ToolResult {
    match result {
        Ok(output) => Ok(output.beside("location", location)),
        Err(error) => Err(error.and(&format!("The page went to {location}."))),
    }
}

/// Holds a successful answer until `resource` has loaded again.
pub(crate) fn wait_for(resource: impl IntoFuture + Clone + 'static) -> Step {
    Step::after(Phase::Reload, move |result, context| {
        let resource = resource.clone();
        async move {
            let output = result?;
            let reloaded = async {
                // The resource starts loading in an effect.
                rest::settle().await;
                within(rest::TIME_LIMIT, resource.into_future()).await
            };
            // After an unmount the resource may be disposed.
            _ = unless(context.stopped(), reloaded).await;
            Ok(output)
        }
    })
}
