//! The page-wide state. It is reached only from effects and from tasks that they start, so a server
//! has none. No borrow is held while the app's code or the host's runs.

// The front, which every visitor loads.
pub(crate) mod demand;
mod layout;
mod missing;
mod mounted;
pub(crate) mod open_calls;
pub(crate) mod rest;
mod route;
mod stack;

// The engine.
mod boundaries;
pub(crate) mod calls;
mod capped_call;
mod claims;
mod dispatch;
mod gesture;
mod listing;
mod requests;
mod resources;
mod statuses;
mod tool_list;
mod unload;

#[cfg(feature = "router")]
pub(crate) use self::resources::follow_route_change;
pub(crate) use self::{
    claims::{claim, read, start},
    gesture::{GestureWatch, is_person_acting, is_persons, is_sent_by_person},
    layout::{has_router, note_layout},
    listing::PageRegistry,
    missing::{Missing, pause_before_retry},
    mounted::Mounted,
    requests::Requests,
    resources::{rest_after, rest_after_navigation},
    route::{Route, watch_while_on_page},
    stack::Stack,
    unload::LoadHold,
};
