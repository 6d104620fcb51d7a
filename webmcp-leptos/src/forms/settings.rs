use std::{panic::Location, sync::Arc};

use leptos::prelude::*;
use serde_json::Value;

use crate::{
    action::Track,
    tool::{Options, ToolContext, Wait},
};

/// A confirm gate's verdict on a form whose fields would hold these values.
type Confirm = Arc<dyn Fn(&Value, &ToolContext) -> Option<Wait> + Send + Sync>;

/// What a form's attributes cannot say.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) site: &'static Location<'static>,
    pub(crate) owner: Option<WeakOwner>,
    pub(crate) options: Options,
    pub(crate) enabled: Option<ArcSignal<bool>>,
    pub(crate) confirm: Option<Confirm>,
    pub(crate) action: Option<Track>,
}

impl Settings {
    #[track_caller]
    pub(crate) fn new(owner: Option<WeakOwner>) -> Self {
        Self {
            site: Location::caller(),
            owner,
            options: Options::default(),
            enabled: None,
            confirm: None,
            action: None,
        }
    }
}
