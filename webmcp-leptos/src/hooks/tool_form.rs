use std::{fmt, rc::Rc, sync::Arc};

use leptos::{
    attr::{Attribute, NextAttribute, custom::custom_attribute},
    prelude::*,
};
use serde_json::Value;
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{
    confirm::approval,
    door::{self, Engine},
};
use crate::{
    action::ToolAction,
    confirm::{ConfirmFn, IntoQuestion},
    forms::Settings,
    platform::{current_owner, log_error, watch},
    tool::option_methods,
};

/// Makes a `<form>`, an `<ActionForm>` or the router's `<Form>` a tool. It needs no other hook.
///
/// By default an agent can fill the form in, and only the user can send it.
///
/// ```
/// use leptos::prelude::*;
/// use webmcp_leptos::prelude::*;
///
/// #[server]
/// async fn subscribe(email: String) -> Result<String, ServerFnError> {
///     Ok(format!("Subscribed {email}"))
/// }
///
/// #[component]
/// fn Newsletter() -> impl IntoView {
///     let action = ServerAction::<Subscribe>::new();
///     let tool = tool_form("subscribe", "Join the newsletter").auto_submit().answer_with(action);
///     view! {
///         <ActionForm action {..tool}>
///             <label>"Email" <input type="email" name="email" required /></label>
///             <button>"Join"</button>
///         </ActionForm>
///     }
/// }
/// ```
///
/// # On the server
///
/// It renders `toolname` and `tooldescription`, so that until hydration Chromium's own tool can fill
/// the form but not send it. With `confirm` or `enabled` there is no tool until hydration.
#[track_caller]
pub fn tool_form<N, D>(
    name: impl IntoReactiveValue<ArcSignal<String>, N>,
    description: impl IntoReactiveValue<ArcSignal<String>, D>,
) -> ToolForm {
    let (name, description) = (
        name.into_reactive_value(),
        description.into_reactive_value(),
    );
    ToolForm {
        name,
        description,
        title: None,
        auto_submit: false,
        settings: Settings::new(current_owner()),
    }
}

/// The attributes that [`tool_form`] makes. Spread them with `{..}`.
#[derive(Clone)]
#[must_use = "spread this on a form with `{..}`"]
pub struct ToolForm {
    name: ArcSignal<String>,
    description: ArcSignal<String>,
    title: Option<ArcSignal<String>>,
    auto_submit: bool,
    settings: Settings,
}

impl ToolForm {
    /// Lets the agent send the form.
    pub fn auto_submit(mut self) -> Self {
        self.auto_submit = true;
        self
    }

    /// Answers with the value or error that `action` gives for the agent's submission.
    pub fn answer_with<I, Kind>(mut self, action: impl ToolAction<I, Kind>) -> Self {
        self.settings.action = Some(action.erase().track);
        self
    }

    /// Asks the user before the form is touched, as [`Tool::confirm`](crate::Tool::confirm) does.
    /// `message` gets an object of every offered field, as it would be after filling.
    pub fn confirm<Q: IntoQuestion>(
        mut self,
        message: impl ConfirmFn<Value, Q> + Send + Sync,
    ) -> Self {
        self.settings.confirm = Some(Arc::new(move |fields, context| {
            approval(message(fields).into_question(), context)
        }));
        self.consequential()
    }

    /// Offers the form only while `enabled` is true.
    pub fn enabled<M>(mut self, enabled: impl IntoReactiveValue<ArcSignal<bool>, M>) -> Self {
        self.settings.enabled = Some(enabled.into_reactive_value());
        self
    }

    /// A name for people, which a host may show.
    pub fn title<M>(mut self, title: impl IntoReactiveValue<ArcSignal<String>, M>) -> Self {
        self.title = Some(title.into_reactive_value());
        self
    }

    option_methods!(settings.options);

    /// Each attribute and its present value. A parked form is not a tool of the browser's own.
    fn attributes(&self, parked: bool) -> [(&'static str, Option<String>); 5] {
        let name = self.name.try_get().unwrap_or_default();
        [
            ("tooldescription", self.description.try_get()),
            ("tooltitle", self.title.as_ref().and_then(Get::try_get)),
            ("data-toolautosubmit", self.auto_submit.then(String::new)),
            ("data-toolname", parked.then(|| name.clone())),
            ("toolname", Some(if parked { String::new() } else { name })),
        ]
    }

    /// The tool lasts as long as the returned owner.
    fn attach(self, element: &Element) -> Owner {
        let (owner, element) = (Owner::new(), element.clone());
        let settings = Rc::new(self.settings.clone());
        owner.with(|| {
            let form = element.clone();
            watch(Box::new(move || match form.dyn_ref() {
                Some(form) => {
                    door::engine().map_or((), |engine| engine.attach_form(form, settings.clone()))
                }
                None => log_error("`tool_form` was spread on something that is not a <form>."),
            }));
            watch(Box::new(move || {
                for (name, value) in self.attributes(true) {
                    _ = match value {
                        value if value == element.get_attribute(name) => Ok(()),
                        Some(value) => element.set_attribute(name, &value),
                        None => element.remove_attribute(name),
                    };
                }
            }));
        });
        owner
    }
}

impl fmt::Debug for ToolForm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name.try_get_untracked().unwrap_or_default();
        f.debug_tuple("ToolForm").field(&name).finish()
    }
}

impl Attribute for ToolForm {
    const MIN_LENGTH: usize = 0;
    type State = (Element, Owner);
    type AsyncOutput = Self;
    type Cloneable = Self;
    type CloneableOwned = Self;

    fn html_len(&self) -> usize {
        128
    }

    fn to_html(
        self,
        buf: &mut String,
        class: &mut String,
        style: &mut String,
        inner_html: &mut String,
    ) {
        let parked = self.settings.confirm.is_some() || self.settings.enabled.is_some();
        for (name, value) in untrack(|| self.attributes(parked)) {
            custom_attribute(name, value).to_html(buf, class, style, inner_html);
        }
    }

    fn hydrate<const FROM_SERVER: bool>(self, element: &Element) -> Self::State {
        self.build(element)
    }

    fn build(self, element: &Element) -> Self::State {
        (element.clone(), self.attach(element))
    }

    fn rebuild(self, (element, owner): &mut Self::State) {
        *owner = self.attach(element);
    }

    fn into_cloneable(self) -> Self {
        self
    }

    fn into_cloneable_owned(self) -> Self {
        self
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }
}

impl NextAttribute for ToolForm {
    type Output<Next: Attribute> = (Self, Next);

    fn add_any_attr<Next: Attribute>(self, next: Next) -> (Self, Next) {
        (self, next)
    }
}
