//! The season's matches, and the choices that make a calendar of them.

use webmcp_leptos::prelude::*;

pub const FEED_PATH: &str = "/api/fixtures.ics";

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, Serialize)]
#[serde(default)]
pub struct Subscription {
    /// Whose matches to include.
    pub scope: Scope,
    /// Required when scope is "team", and not allowed otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<Team>,
    /// Home matches, away matches, or both.
    pub side: Side,
    /// Only matches in these cities. Leave out for all.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cities: Vec<City>,
    /// How clubs are named in event titles.
    pub names: Names,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Every team of the club.
    #[default]
    Club,
    /// One team.
    Team,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Team {
    Men,
    Women,
    Youth,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    #[default]
    Both,
    Home,
    Away,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Serialize)]
pub enum City {
    Saltmarsh,
    Eastwick,
    Millbrook,
    Northfell,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Names {
    /// "Saltmarsh Rovers v Eastwick Town"
    #[default]
    Full,
    /// "Rovers v Town"
    Short,
}

impl Team {
    pub const ALL: [Self; 3] = [Self::Men, Self::Women, Self::Youth];
}

impl City {
    pub const ALL: [Self; 4] = [
        Self::Saltmarsh,
        Self::Eastwick,
        Self::Millbrook,
        Self::Northfell,
    ];

    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub fn venue(self) -> &'static str {
        ["Tidewater Park", "Abbey Road", "The Weir", "Beacon Field"][self as usize]
    }

    fn club(self, names: Names) -> String {
        let club = ["Rovers", "Town", "Athletic", "United"][self as usize];
        if names == Names::Short {
            club.into()
        } else {
            format!("{self:?} {club}")
        }
    }
}

pub struct Fixture {
    pub team: Team,
    /// In UTC, as iCalendar writes it.
    pub kick_off: &'static str,
    pub city: City,
    opponent: City,
}

impl Fixture {
    pub fn title(&self, names: Names) -> String {
        let guest = if self.city == City::Saltmarsh {
            self.opponent
        } else {
            City::Saltmarsh
        };
        format!(
            "{} v {} ({:?})",
            self.city.club(names),
            guest.club(names),
            self.team
        )
    }
}

static SEASON: [Fixture; 8] = {
    use {City::*, Team::*};
    [
        Fixture {
            team: Men,
            kick_off: "20270206T150000Z",
            city: Saltmarsh,
            opponent: Eastwick,
        },
        Fixture {
            team: Women,
            kick_off: "20270207T140000Z",
            city: Millbrook,
            opponent: Millbrook,
        },
        Fixture {
            team: Youth,
            kick_off: "20270213T110000Z",
            city: Saltmarsh,
            opponent: Northfell,
        },
        Fixture {
            team: Men,
            kick_off: "20270220T150000Z",
            city: Northfell,
            opponent: Northfell,
        },
        Fixture {
            team: Women,
            kick_off: "20270221T140000Z",
            city: Saltmarsh,
            opponent: Eastwick,
        },
        Fixture {
            team: Youth,
            kick_off: "20270227T110000Z",
            city: Eastwick,
            opponent: Eastwick,
        },
        Fixture {
            team: Men,
            kick_off: "20270306T150000Z",
            city: Millbrook,
            opponent: Millbrook,
        },
        Fixture {
            team: Women,
            kick_off: "20270314T140000Z",
            city: Northfell,
            opponent: Northfell,
        },
    ]
};

impl Subscription {
    /// The chosen matches, or how to mend a choice that makes no sense.
    pub fn fixtures(&self) -> Result<Vec<&'static Fixture>, String> {
        match (self.scope, self.team) {
            (Scope::Team, None) => {
                return Err(r#"Scope "team" needs a team: "men", "women" or "youth"."#.into());
            }
            (Scope::Club, Some(_)) => {
                return Err(r#"Set scope to "team" for one team, or leave team out."#.into());
            }
            _ => {}
        }
        let on_offer = SEASON.iter().filter(|fixture| {
            let side = if fixture.city == City::Saltmarsh {
                Side::Home
            } else {
                Side::Away
            };
            self.team.is_none_or(|team| team == fixture.team)
                && [side, Side::Both].contains(&self.side)
        });
        let chosen: Vec<_> = on_offer
            .clone()
            .filter(|fixture| self.cities.is_empty() || self.cities.contains(&fixture.city))
            .collect();
        if chosen.is_empty() {
            let cities = City::ALL
                .into_iter()
                .filter(|city| on_offer.clone().any(|fixture| fixture.city == *city));
            let cities: Vec<_> = cities.map(City::name).collect();
            return Err(format!(
                "None of these matches is in the chosen cities. They are in: {}.",
                cities.join(", ")
            ));
        }
        Ok(chosen)
    }
}
