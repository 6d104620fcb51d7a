use std::{fmt, rc::Rc, sync::Arc};

use leptos::{
    attr::{Attribute, NextAttribute, custom::custom_attribute},
    prelude::*,
};
use wasm_bindgen::JsCast;
use web_sys::Element;

use super::{
    confirm::approval,
    door::{self, FormEngine},
};
use crate::{
    action::{self, ToolAction},
    confirm::{ConfirmFn, IntoQuestion},
    forms::{FormValues, Settings, has_form_tools, put_attribute},
    page::note_layout,
    platform::{current_owner, log_error, watch},
    tool::{IntoChoice, option_methods, read_choices},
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
///     let join = ServerAction::<Subscribe>::new();
///     let tool = tool_form("subscribe", "Join the newsletter").auto_submit().answer_with(join);
///     view! {
///         <ActionForm {..tool} action=join>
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
    note_layout();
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

/// What the attributes tell a browser, or a polyfill, that makes its own tools of forms.
#[derive(Clone, Copy)]
enum State {
    Offered,
    /// An empty name ends Chromium's tool without failing Lighthouse's audit.
    Parked,
    /// No name at all, as a polyfill takes an empty one for a mistake.
    Withdrawn,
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

    /// Holds a successful answer until `resource` has loaded again, as
    /// [`Tool::wait_for`](crate::Tool::wait_for) does.
    pub fn wait_for(mut self, resource: impl IntoFuture + Clone + Send + Sync + 'static) -> Self {
        let step = move || action::wait_for(resource.clone());
        self.settings.steps.push(Arc::new(step));
        self
    }

    /// Offers a field that reads and writes `signal`, which is an `RwSignal` or a store's field.
    /// Its schema comes from the signal's type, and it stands in for any control called `name`.
    #[cfg(feature = "schemars")]
    pub fn field<T, S>(mut self, name: &str, description: impl Into<String>, signal: S) -> Self
    where
        T: serde::Serialize + serde::de::DeserializeOwned + schemars::JsonSchema + 'static,
        S: WithUntracked<Value = T> + Set<Value = T> + Clone + Send + Sync + 'static,
    {
        let binding = crate::forms::Binding::new(name.into(), description.into(), signal);
        self.settings.bindings.push(Arc::new(binding));
        self
    }

    /// Limits the control or the bound field called `name` to live choices. Each is a value, or a
    /// `(value, label)` pair.
    pub fn choices<C: IntoChoice, M>(
        mut self,
        name: &str,
        choices: impl IntoReactiveValue<ArcSignal<Vec<C>>, M>,
    ) -> Self {
        let choices = choices.into_reactive_value();
        let read = move || read_choices(&choices).unwrap_or_default();
        self.settings.choices.push((name.into(), Arc::new(read)));
        self
    }

    /// Asks the user before the form is touched, as [`Tool::confirm`](crate::Tool::confirm) does.
    /// `message` gets every offered field, as it would be after filling.
    pub fn confirm<Q: IntoQuestion>(
        mut self,
        message: impl ConfirmFn<FormValues, Q> + Send + Sync,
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

    /// Each attribute and its present value.
    fn attributes(&self, state: State) -> [(&'static str, Option<String>); 6] {
        let (name, description) = (self.name.try_get(), self.description.try_get());
        let ((description, parked_description), (name, parked_name)) = match state {
            State::Offered => ((description, None), (name, None)),
            State::Parked => ((description, None), (Some(String::new()), name)),
            State::Withdrawn => ((None, description), (None, name)),
        };
        [
            ("tooldescription", description),
            ("data-tooldescription", parked_description),
            ("tooltitle", self.title.as_ref().and_then(Get::try_get)),
            ("data-toolautosubmit", self.auto_submit.then(String::new)),
            ("data-toolname", parked_name),
            ("toolname", name),
        ]
    }

    /// The tool lasts as long as the returned owner.
    fn attach(self, element: &Element) -> Owner {
        let (owner, element) = (Owner::new(), element.clone());
        let settings = Rc::new(self.settings.clone());
        owner.with(|| {
            let form = element.clone();
            watch(Box::new(move || match form.dyn_ref() {
                Some(form) => door::form_engine()
                    .map_or((), |engine| engine.attach_form(form, settings.clone())),
                None => log_error("`tool_form` was spread on something that is not a <form>."),
            }));
            watch(Box::new(move || {
                let state = if has_form_tools() {
                    State::Parked
                } else {
                    State::Withdrawn
                };
                for (name, value) in self.attributes(state) {
                    put_attribute(&element, name, value.as_deref());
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
        let settings = &self.settings;
        let needs_the_app = settings.confirm.is_some() || settings.enabled.is_some();
        let state = if needs_the_app {
            State::Withdrawn
        } else {
            State::Offered
        };
        for (name, value) in untrack(|| self.attributes(state)) {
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
