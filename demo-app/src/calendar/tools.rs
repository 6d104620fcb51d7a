//! The calendar's tools. They need no page state, so the server can offer them too.

use leptos::prelude::*;
use serde_json::{Value, json};
use webmcp_leptos::prelude::*;

use crate::{
    fixtures::{City, FEED_PATH, Subscription, Team},
    origin::Origin,
};

pub(super) const PREPARE_NAME: &str = "prepare_subscription";
pub(super) const PREPARE_DESCRIPTION: &str = "Get the URL of an iCalendar feed of fixtures";

pub fn tools() -> [SharedTool; 2] {
    [
        options_tool(),
        SharedTool::new(PREPARE_NAME, PREPARE_DESCRIPTION, |wanted: Subscription| {
            prepare(&wanted).map(Json)
        })
        .read_only(),
    ]
}

pub(super) fn options_tool() -> SharedTool {
    let description = "List the teams, venues, cities and defaults for a calendar";
    SharedTool::new("list_subscription_options", description, options).read_only()
}

fn options() -> Value {
    json!({
        "teams": Team::ALL,
        "venues": City::ALL.map(|city| json!({ "venue": city.venue(), "city": city })),
        "cities": City::ALL,
        "defaults": Subscription::default(),
    })
}

#[derive(Serialize)]
pub(super) struct Feed {
    pub url: String,
    pub matches: Vec<String>,
}

pub(super) fn prepare(subscription: &Subscription) -> Result<Feed, ToolError> {
    let fixtures = subscription.fixtures().map_err(ToolError::invalid_input)?;
    let titles = fixtures
        .iter()
        .map(|fixture| fixture.title(subscription.names));
    let Origin(origin) = expect_context();
    Ok(Feed {
        url: format!("{origin}{FEED_PATH}?{}", serde_qs::to_string(subscription)?),
        matches: titles.collect(),
    })
}
