//! The calendar's choices live in the page's URL, spelt as its form sends them.

use leptos_router::params::ParamsMap;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;

use crate::fixtures::{Scope, Subscription};

/// A value that is not on offer counts as not chosen.
pub(super) fn read(query: &ParamsMap) -> Subscription {
    let team = chosen(query, "team").pop();
    Subscription {
        scope: team.map_or(Scope::Club, |_| Scope::Team),
        team,
        side: chosen(query, "side").pop().unwrap_or_default(),
        cities: chosen(query, "cities"),
        names: chosen(query, "names").pop().unwrap_or_default(),
    }
}

pub(super) fn write(subscription: &Subscription) -> ParamsMap {
    let single = [
        ("team", spell(subscription.team)),
        ("side", spell(subscription.side)),
        ("names", spell(subscription.names)),
    ];
    let cities = subscription
        .cities
        .iter()
        .map(|city| ("cities", spell(city)));
    single.into_iter().chain(cities).collect()
}

/// A choice as tools spell it. `None` is empty.
pub(super) fn spell(choice: impl Serialize) -> String {
    json!(choice).as_str().unwrap_or_default().into()
}

fn chosen<T: DeserializeOwned>(query: &ParamsMap, key: &str) -> Vec<T> {
    let words = query.get_all(key).unwrap_or_default().into_iter();
    words
        .filter_map(|word| serde_json::from_value(word.into()).ok())
        .collect()
}
