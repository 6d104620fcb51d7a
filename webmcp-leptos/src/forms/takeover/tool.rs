//! A form's definition as a tool.

use std::{cell::Cell, rc::Rc, sync::Arc, time::Duration};

use leptos::prelude::*;
use send_wrapper::SendWrapper;
use web_sys::HtmlFormElement;

use super::{
    namesakes::{Counted, is_any_on_show, is_shared},
    schema_cache::{Observe, SchemaCache},
    triggers::Triggers,
};
use crate::{
    action::{self, Tracker},
    forms::{
        call::Runner,
        node::{attribute, is, raw_attribute},
        reading::is_on_show,
        settings::Settings,
    },
    page::{self, Mounted, rest},
    platform::{self, until_cleanup},
    schema::Input,
    tool::{AnyTool, OnUnmount, Phase, Step, local_run},
};

/// How often the listing of an animated form is brought up to date. A call never waits for that.
const ANIMATED_PAUSE: Duration = Duration::from_secs(1);

/// How often a form that shares its name is looked at.
const NAMESAKE_PAUSE: Duration = Duration::from_millis(250);

/// A form's tool, registered until this is dropped.
pub(super) struct FormTool {
    live: Rc<Live>,
    mounted: Arc<Mounted>,
    _owner: Owner,
    _triggers: Triggers,
}

/// What the tool's closures share.
struct Live {
    runner: Rc<Runner>,
    schema: SchemaCache,
    changed: ArcTrigger,
    is_refresh_due: Cell<bool>,
    was_on_show: Cell<bool>,
}

impl FormTool {
    pub(super) fn new(form: &HtmlFormElement, settings: Rc<Settings>, observe: Observe) -> Self {
        let parent = settings.owner.as_ref().and_then(WeakOwner::upgrade);
        let owner = parent.map_or_else(Owner::default, |owner| owner.child());
        let live = Rc::new(Live {
            runner: Rc::new(owner.with(|| Runner::new(form.clone(), settings.clone()))),
            schema: SchemaCache::new(observe),
            changed: ArcTrigger::new(),
            is_refresh_due: Cell::new(false),
            was_on_show: Cell::new(is_on_show(form)),
        });
        owner.with(|| count_among_namesakes(live.clone()));
        let mounted = owner.with(|| Mounted::declare(define(&live), page::claim));
        owner.with(|| follow_showing(live.clone(), mounted.clone()));
        if !settings.choices.is_empty() {
            let (live, mounted) = (live.clone(), mounted.clone());
            let follow_choices = move || {
                settings
                    .choices
                    .iter()
                    .for_each(|(_, choices)| drop(choices()));
                refresh(&live, &mounted);
            };
            owner.with(|| platform::watch(Box::new(follow_choices)));
        }
        Self {
            _triggers: triggers(&live, &mounted),
            live,
            mounted,
            _owner: owner,
        }
    }

    pub(super) fn refresh(&self) {
        refresh(&self.live, &self.mounted);
    }
}

fn triggers(live: &Rc<Live>, mounted: &Arc<Mounted>) -> Triggers {
    let bound = |action: fn(&Rc<Live>, &Arc<Mounted>)| {
        let (live, mounted) = (live.clone(), mounted.clone());
        move || action(&live, &mounted)
    };
    let (on_change, on_resize) = (bound(refresh), bound(refresh_if_shown_or_hidden));
    Triggers::new(&live.runner.form, Rc::new(on_change), Box::new(on_resize))
}

fn refresh_if_shown_or_hidden(live: &Rc<Live>, mounted: &Arc<Mounted>) {
    let is_on_show = is_on_show(&live.runner.form);
    if live.was_on_show.replace(is_on_show) != is_on_show {
        refresh(live, mounted);
    }
}

/// Reads the form again. During a call that waits, as a form that disables itself while it sends
/// would otherwise be registered twice more.
fn refresh(live: &Rc<Live>, mounted: &Arc<Mounted>) {
    rest::expect_changes();
    live.schema.invalidate();
    let is_animated = live.schema.is_animated();
    if !is_animated && untrack(|| mounted.running()) == 0 {
        return live.changed.notify();
    }
    if live.is_refresh_due.replace(true) {
        return;
    }
    let (live, mounted) = (live.clone(), mounted.clone());
    platform::spawn(Box::pin(async move {
        if is_animated {
            platform::sleep(ANIMATED_PAUSE).await;
        }
        platform::until(move || mounted.running() == 0).await;
        // By then the page has put the form back as it was.
        platform::next_task().await;
        rest::expect_changes();
        live.is_refresh_due.set(false);
        live.changed.notify();
    }));
}

/// Something read from the form, which follows its changes.
fn signal<T: Send + Sync + 'static>(live: &Live, read: fn(&HtmlFormElement) -> T) -> ArcSignal<T> {
    let (form, changed) = (
        SendWrapper::new(live.runner.form.clone()),
        live.changed.clone(),
    );
    ArcSignal::derive(move || {
        changed.track();
        read(&form)
    })
}

fn define(live: &Rc<Live>) -> AnyTool {
    let (shared, runner) = (SendWrapper::new(live.clone()), live.runner.clone());
    let schema = move || shared.schema.get(&|| shared.runner.read());
    let start = move |input: &Input, context| {
        Ok(Box::pin(runner.clone().run(input.value().clone(), context)) as _)
    };
    let name = signal(live, name_of);
    let description = signal(live, description_of);
    let mut tool = AnyTool::new(
        name,
        description,
        Arc::new(schema),
        local_run(Box::new(start)),
    );

    let settings = &live.runner.settings;
    tool.site = settings.site;
    tool.title = Some(signal(live, |form| {
        attribute(form, "tooltitle").unwrap_or_default()
    }));
    tool.enabled = settings.enabled.clone();
    tool.present = Some(signal(live, |form| !gives_way(form)));
    tool.options = settings.options.clone();
    tool.options.one_call_at_a_time = true;
    // A form is often replaced by a thank-you, and the answer must still arrive.
    tool.options.on_unmount.get_or_insert(OnUnmount::Finish);
    add_steps(&mut tool, live.runner.clone());
    tool
}

fn add_steps(tool: &mut AnyTool, runner: Rc<Runner>) {
    if let Some(action) = runner.action.clone() {
        tool.steps.add(wait_for_action(runner.form.clone(), action));
        tool.steps.add(action::follow_redirect());
    }
    runner
        .settings
        .steps
        .iter()
        .for_each(|step| tool.steps.add(step()));
    let admit = move |input: &Input, context: &_| runner.admit(input.value(), context);
    tool.steps.add(Step::gate(Phase::Confirm, admit));
}

fn description_of(form: &HtmlFormElement) -> String {
    match raw_attribute(form, "tooldescription")
        .or_else(|| raw_attribute(form, "data-tooldescription"))
    {
        // Chromium takes an empty description from a form, but not from a script.
        Some(text) if text.trim().is_empty() => "A form on this page".into(),
        text => text.unwrap_or_default(),
    }
}

fn name_of(form: &HtmlFormElement) -> String {
    raw_attribute(form, "data-toolname").unwrap_or_default()
}

fn gives_way(form: &HtmlFormElement) -> bool {
    !is_on_show(form) && is_any_on_show(&name_of(form))
}

/// Tells the form's namesakes whether it is on show, until the current owner's cleanup.
fn count_among_namesakes(live: Rc<Live>) {
    let counted = Cell::new(None::<Counted>);
    platform::watch(Box::new(move || {
        live.changed.track();
        let (name, is_on_show) = (name_of(&live.runner.form), is_on_show(&live.runner.form));
        live.was_on_show.set(is_on_show);
        let unchanged = counted.take().filter(|known| known.is(&name, is_on_show));
        counted.set(unchanged.or_else(|| Some(Counted::new(name, is_on_show))));
    }));
}

/// No event reports every way to hide a form, so one that shares its name is looked at regularly.
fn follow_showing(live: Rc<Live>, mounted: Arc<Mounted>) {
    platform::watch(Box::new(move || {
        live.changed.track();
        if !is_shared(&name_of(&live.runner.form)) {
            return;
        }
        let (live, mounted, this_run) = (live.clone(), mounted.clone(), until_cleanup());
        platform::spawn(Box::pin(async move {
            while this_run.strong_count() > 0 {
                refresh_if_shown_or_hidden(&live, &mounted);
                platform::sleep(NAMESAKE_PAUSE).await;
            }
        }));
    }));
}

fn wait_for_action(form: HtmlFormElement, action: Rc<dyn Tracker>) -> Step {
    Step::gate(Phase::Turn, move |_, _| {
        let sends = is(&form, "[toolautosubmit], [data-toolautosubmit]");
        let Some(idle) = action::turn(&action).filter(|_| sends) else {
            return Ok(None);
        };
        Ok(Some(Box::pin(SendWrapper::new(async {
            idle.await?;
            // The page may now reset the form that it has sent.
            rest::settle().await;
            Ok(())
        }))))
    })
}
