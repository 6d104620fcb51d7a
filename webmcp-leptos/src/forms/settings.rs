use std::{panic::Location, sync::Arc};

use leptos::prelude::*;

use super::{binding::Binding, values::FormValues};
use crate::{
    action::Track,
    schema::Choice,
    tool::{Options, Step, ToolContext, Wait},
};

/// A confirm gate's verdict on a form whose fields would hold these values.
type Confirm = Arc<dyn Fn(&FormValues, &ToolContext) -> Option<Wait> + Send + Sync>;

/// Gives a field's live choices. It subscribes.
type Choices = Arc<dyn Fn() -> Vec<Choice> + Send + Sync>;

/// What a form's attributes cannot say.
#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) site: &'static Location<'static>,
    pub(crate) owner: Option<WeakOwner>,
    pub(crate) options: Options,
    pub(crate) enabled: Option<ArcSignal<bool>>,
    pub(crate) confirm: Option<Confirm>,
    pub(crate) action: Option<Track>,
    pub(crate) bindings: Vec<Arc<Binding>>,
    /// By the field's name.
    pub(crate) choices: Vec<(String, Choices)>,
    /// Made on demand, as a step cannot move between a server's threads.
    pub(crate) steps: Vec<Arc<dyn Fn() -> Step + Send + Sync>>,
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
            bindings: Vec::new(),
            choices: Vec::new(),
            steps: Vec::new(),
        }
    }
}
