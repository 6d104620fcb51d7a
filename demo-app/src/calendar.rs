//! Fixture calendars. The tools need no page state, so the server can offer them too.

use leptos::prelude::*;
use serde_json::{Value, json};
use webmcp_leptos::prelude::*;

use crate::fixtures::{City, FEED_PATH, Names, Scope, Side, Subscription, Team};

pub fn tools() -> [SharedTool; 2] {
    [
        SharedTool::new(
            "list_subscription_options",
            "List the teams, venues, cities and defaults for a calendar",
            options,
        )
        .read_only(),
        SharedTool::new(
            "prepare_subscription",
            "Get the URL, on this site, of an iCalendar feed of fixtures",
            prepare,
        )
        .read_only(),
    ]
}

fn options() -> Value {
    let venues = City::ALL.map(|city| json!({ "venue": city.venue(), "city": city }));
    json!({ "teams": Team::ALL, "venues": venues, "cities": City::ALL, "defaults": Subscription::default() })
}

#[derive(Serialize)]
struct Feed {
    url: String,
    matches: Vec<String>,
}

fn prepare(subscription: Subscription) -> Result<Json<Feed>, ToolError> {
    let fixtures = subscription.fixtures().map_err(ToolError::invalid_input)?;
    Ok(Json(Feed {
        url: format!("{FEED_PATH}?{}", serde_qs::to_string(&subscription)?),
        matches: fixtures
            .iter()
            .map(|fixture| fixture.title(subscription.names))
            .collect(),
    }))
}

#[component]
pub fn Calendar() -> impl IntoView {
    for tool in tools() {
        use_webmcp_tool(tool);
    }
    let (team, side, names) = (
        RwSignal::new(None),
        RwSignal::new(Side::Both),
        RwSignal::new(Names::Full),
    );
    let cities = RwSignal::new(Vec::new());
    let feed = move || {
        let scope = if team.get().is_some() {
            Scope::Team
        } else {
            Scope::Club
        };
        match prepare(Subscription {
            scope,
            team: team.get(),
            side: side.get(),
            cities: cities.get(),
            names: names.get(),
        }) {
            Ok(Json(Feed { url, matches })) => view! {
                <a class="feed" rel="external" href=url.clone()>{url.clone()}</a>
                <ul class="muted">{matches.into_iter().map(|title| view! { <li>{title}</li> }).collect_view()}</ul>
            }
            .into_any(),
            Err(error) => view! { <p class="error">{error.message().to_owned()}</p> }.into_any(),
        }
    };
    let city_box = move |city: City| {
        let toggle = move |event| match event_target_checked(&event) {
            true => cities.write().push(city),
            false => cities.write().retain(|other| *other != city),
        };
        view! { <label><input type="checkbox" on:change=toggle />{city.name()}</label> }
    };
    let teams = vec![
        (None, "Whole club"),
        (Some(Team::Men), "Men"),
        (Some(Team::Women), "Women"),
        (Some(Team::Youth), "Youth"),
    ];

    view! {
        <h1>"Never miss a kick-off"</h1>
        <p class="muted">"Choose your matches and add the link to any calendar app."</p>
        <div class="card stack">
            <Choice legend="Team" chosen=team options=teams />
            <Choice legend="Matches" chosen=side options=vec![(Side::Both, "All"), (Side::Home, "Home"), (Side::Away, "Away")] />
            <fieldset><legend>"Only in"</legend>{City::ALL.map(city_box)}</fieldset>
            <Choice legend="Club names" chosen=names options=vec![(Names::Full, "Full"), (Names::Short, "Short")] />
        </div>
        <div class="card stack" aria-live="polite"><h2>"Your calendar"</h2>{feed}</div>
    }
}

#[component]
fn Choice<T>(
    legend: &'static str,
    chosen: RwSignal<T>,
    options: Vec<(T, &'static str)>,
) -> impl IntoView
where
    T: Copy + PartialEq + Send + Sync + 'static,
{
    let radio = move |(option, label)| {
        let checked = chosen.get_untracked() == option;
        view! { <label><input type="radio" name=legend checked=checked on:change=move |_| chosen.set(option) />{label}</label> }
    };
    view! { <fieldset><legend>{legend}</legend>{options.into_iter().map(radio).collect_view()}</fieldset> }
}
