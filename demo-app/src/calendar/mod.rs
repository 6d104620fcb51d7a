//! Fixture calendars. The controls and the agent both change the URL, and the page follows that.

mod query;
mod tools;

use leptos::{html::Input, prelude::*, web_sys::HtmlInputElement};
use leptos_meta::Title;
use leptos_router::{
    NavigateOptions,
    components::Form,
    hooks::{use_navigate, use_query_map},
};
use webmcp_leptos::prelude::*;

pub use self::tools::tools;
use self::tools::{Feed, PREPARE_DESCRIPTION, PREPARE_NAME, options_tool, prepare};
use crate::fixtures::{City, Names, Side, Subscription, Team};

#[component]
pub fn Calendar() -> impl IntoView {
    use_webmcp_tool(options_tool());
    use_prepare_tool();
    let params = use_query_map();
    let chosen = Signal::derive(move || query::read(&params.read()));
    let feed = move || match prepare(&chosen.get()) {
        Ok(feed) => view! { <FeedLink feed /> }.into_any(),
        Err(error) => view! { <p class="error">{error.message().to_owned()}</p> }.into_any(),
    };
    view! {
        <Title text="Calendar" />
        <h1>"Never miss a kick-off"</h1>
        <p class="muted">"Choose your matches and add the link to any calendar app."</p>
        <Choices chosen />
        <div class="card stack" aria-live="polite"><h2>"Your calendar"</h2>{feed}</div>
    }
}

/// It answers as the server's tool does, and also shows the visitor that calendar.
fn use_prepare_tool() {
    let navigate = use_navigate();
    let prepare_and_show = move |wanted: Subscription| {
        let feed = prepare(&wanted)?;
        let in_place = NavigateOptions {
            replace: true,
            scroll: false,
            ..Default::default()
        };
        let query = query::write(&wanted).to_query_string();
        navigate(&format!("/calendar{query}"), in_place);
        Ok::<_, ToolError>(Json(feed))
    };
    use_webmcp_tool(Tool::new(
        PREPARE_NAME,
        PREPARE_DESCRIPTION,
        prepare_and_show,
    ));
}

#[component]
fn FeedLink(feed: Feed) -> impl IntoView {
    let matches = feed
        .matches
        .into_iter()
        .map(|title| view! { <li>{title}</li> });
    view! {
        <a class="feed" rel="external" href=feed.url.clone()>{feed.url.clone()}</a>
        <ul class="muted">{matches.collect_view()}</ul>
    }
}

#[component]
fn Choices(chosen: Signal<Subscription>) -> impl IntoView {
    let team = move |(team, label): (Option<Team>, &str)| {
        choice("radio", "team", team, label, move || {
            chosen.get().team == team
        })
    };
    let side = move |(side, label): (Side, &str)| {
        choice("radio", "side", side, label, move || {
            chosen.get().side == side
        })
    };
    let city = move |city: City| {
        choice("checkbox", "cities", city, &city.name(), move || {
            chosen.get().cities.contains(&city)
        })
    };
    let names = move |(names, label): (Names, &str)| {
        choice("radio", "names", names, label, move || {
            chosen.get().names == names
        })
    };
    let teams = [
        (None, "Whole club"),
        (Some(Team::Men), "Men"),
        (Some(Team::Women), "Women"),
        (Some(Team::Youth), "Youth"),
    ];
    let sides = [
        (Side::Both, "All"),
        (Side::Home, "Home"),
        (Side::Away, "Away"),
    ];
    let styles = [(Names::Full, "Full"), (Names::Short, "Short")];
    let is_hydrated = RwSignal::new(false);
    Effect::new(move || is_hydrated.set(true));
    view! {
        // With autocomplete, Back would restore ticks that the URL does not have.
        <Form action="/calendar" replace=true noscroll=true attr:class="card" attr:autocomplete="off">
            <fieldset><legend>"Team"</legend>{teams.map(team)}</fieldset>
            <fieldset><legend>"Matches"</legend>{sides.map(side)}</fieldset>
            <fieldset><legend>"Only in"</legend>{City::ALL.map(city)}</fieldset>
            <fieldset><legend>"Club names"</legend>{styles.map(names)}</fieldset>
            <button hidden=is_hydrated>"Update the link"</button>
        </Form>
    }
}

/// A radio button or a checkbox that follows the URL, and sends its form when it changes.
fn choice(
    kind: &'static str,
    name: &'static str,
    value: impl Serialize,
    label: &str,
    is_chosen: impl Fn() -> bool + Copy + 'static,
) -> AnyView {
    let input = NodeRef::<Input>::new();
    // `prop:checked` would undo what the visitor ticked before hydration. That is sent instead.
    input.on_load(|input| {
        if input.checked() != input.default_checked() {
            send_form_of(&input);
        }
    });
    let show = move |&checked: &bool, _: Option<&bool>, _| {
        if let Some(input) = input.get_untracked() {
            input.set_checked(checked);
        }
    };
    Effect::watch(is_chosen, show, false);
    view! {
        <label>
            <input
                node_ref=input
                type=kind
                name=name
                value=query::spell(value)
                checked=untrack(is_chosen)
                on:change:target=|change| send_form_of(&change.target())
            />
            {label.to_owned()}
        </label>
    }
    .into_any()
}

fn send_form_of(input: &HtmlInputElement) {
    if let Some(form) = input.form() {
        _ = form.request_submit();
    }
}
