//! Which forms are tools, as one `MutationObserver` finds them.
//!
//! Over the whole document it hears only of added and removed nodes and of `toolname`. Only forms
//! that are tools, and the labels and controls that they use, are watched closely.

mod entry;
mod namesakes;
mod schema_cache;
mod tool;
mod triggers;

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use js_sys::{Array, WeakMap};
use leptos::prelude::{document, on_cleanup};
use send_wrapper::SendWrapper;
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, HtmlFormElement, MutationObserver, MutationObserverInit, MutationRecord, Node,
};

use self::{entry::Entry, tool::FormTool};
use super::{
    node::{contains, elements, is, parent},
    settings::Settings,
};
use crate::{page::rest, platform};

/// In place of an entry's id, for a label or control outside the forms that use it.
const OUTSIDE: u32 = 0;

/// Where a hook looks for forms.
struct Scope {
    root: Node,
}

struct Watcher {
    observer: Option<MutationObserver>,
    scopes: RefCell<Vec<Rc<Scope>>>,
    entries: RefCell<BTreeMap<u32, Rc<Entry>>>,
    /// The entry's id for each form, or [`OUTSIDE`].
    ids: WeakMap,
    last_id: Cell<u32>,
    tidying: Cell<bool>,
}

thread_local! {
    static WATCHER: Rc<Watcher> = Rc::new(Watcher {
        observer: {
            let callback = Closure::<dyn Fn(Array)>::new(|records| watcher().changed(&records));
            MutationObserver::new(callback.into_js_value().unchecked_ref()).ok()
        },
        scopes: RefCell::default(),
        entries: RefCell::default(),
        ids: WeakMap::new(),
        last_id: Cell::new(0),
        tidying: Cell::new(false),
    });
}

fn watcher() -> Rc<Watcher> {
    WATCHER.with(Rc::clone)
}

/// Makes tools of the forms under `root`, until the current owner's cleanup.
pub(crate) fn add_scope(root: Node) {
    let (watcher, scope) = (watcher(), Rc::new(Scope { root }));
    watcher.scopes.borrow_mut().push(scope.clone());
    watcher.observe_tree(&scope.root);
    let mut found = Vec::new();
    watcher.find_forms(&scope.root, &mut found);
    watcher.review_all(found);
    let scope = SendWrapper::new(scope);
    on_cleanup(move || {
        self::watcher()
            .scopes
            .borrow_mut()
            .retain(|other| !Rc::ptr_eq(other, &scope));
        self::watcher().tidy_later();
    });
}

/// Makes a tool of `form` whenever it is in the document, until the current owner's cleanup.
pub(crate) fn attach(form: &HtmlFormElement, settings: Rc<Settings>) {
    let watcher = watcher();
    watcher.observe_tree(form);
    let entry = watcher.entry(form);
    entry.configure(settings.clone());
    watcher.review(&entry);
    // A shadow root that it is put in afterwards is not being observed yet.
    if !form.is_connected() {
        watcher.review_next_task(entry.clone());
    }
    let attached = SendWrapper::new((entry, settings));
    on_cleanup(move || {
        let (entry, settings) = &*attached;
        if entry
            .settings
            .borrow_mut()
            .take_if(|current| Rc::ptr_eq(current, settings))
            .is_some()
        {
            entry.tool.take();
            self::watcher().tidy_later();
        }
    });
}

/// The form as its tool reads it.
#[cfg(any(feature = "devtools", feature = "testing"))]
pub(super) fn read(form: &HtmlFormElement) -> super::reading::Reading {
    let settings = watcher().known(form).map(|entry| entry.settings());
    super::reading::Reading::of(
        form,
        &settings.unwrap_or_else(|| Settings::new(None).into()),
    )
}

impl Watcher {
    fn observe(&self, node: &Node, closely: bool) {
        let options = MutationObserverInit::new();
        options.set_subtree(true);
        options.set_child_list(true);
        options.set_attribute_old_value(true);
        options.set_character_data(closely);
        if !closely {
            options.set_attribute_filter(&Array::of1(&"toolname".into()));
        }
        _ = self
            .observer
            .as_ref()
            .map(|observer| observer.observe_with_options(node, &options));
    }

    fn observe_tree(&self, node: &Node) {
        self.observe(
            &if node.is_connected() {
                node.get_root_node()
            } else {
                document().into()
            },
            false,
        );
    }

    fn observe_entry(&self, entry: &Entry) {
        self.observe_tree(&entry.form);
        self.observe(&entry.form, true);
        entry
            .outside
            .borrow()
            .iter()
            .for_each(|element| self.observe(element, true));
    }

    fn known(&self, node: &Node) -> Option<Rc<Entry>> {
        let id = self.ids.get(node.unchecked_ref()).as_f64()?;
        self.entries.borrow().get(&(id as u32)).cloned()
    }

    fn entry(&self, form: &HtmlFormElement) -> Rc<Entry> {
        self.known(form).unwrap_or_else(|| {
            let id = self.last_id.get() + 1;
            self.last_id.set(id);
            self.ids.set(form.unchecked_ref(), &id.into());
            let entry = Rc::new(Entry::new(id, form.clone()));
            self.entries.borrow_mut().insert(id, entry.clone());
            entry
        })
    }

    /// Collects the forms at or below `node`, and those that its `form=` controls belong to.
    fn find_forms(&self, node: &Node, found: &mut Vec<Rc<Entry>>) {
        const RELEVANT: &str = "form[toolname], [form]";
        let is_element = node.has_type::<Element>();
        if !is_element && *node != *document() {
            return;
        }
        let element: &Element = node.unchecked_ref();
        let own = (is_element && is(element, RELEVANT)).then(|| element.clone());
        for element in own
            .into_iter()
            .chain(elements(element.query_selector_all(RELEVANT).ok()))
        {
            found.extend(match element.dyn_ref::<HtmlFormElement>() {
                Some(form) => self
                    .known(form)
                    .or_else(|| self.is_in_scope(form).then(|| self.entry(form))),
                None => element
                    .get_attribute("form")
                    .and_then(|id| self.known(&document().get_element_by_id(&id)?.into())),
            });
        }
    }

    /// Collects the forms that use any of `sources` from outside, in one pass over the forms.
    fn find_users(&self, sources: &[Node], found: &mut Vec<Rc<Entry>>) {
        if sources.is_empty() {
            return;
        }
        let marks = WeakMap::new();
        for source in sources {
            marks.set(source.unchecked_ref(), &JsValue::TRUE);
        }
        let is_marked = |source: &Element| !marks.get(source.unchecked_ref()).is_undefined();
        let is_user = |entry: &&Rc<Entry>| entry.outside.borrow().iter().any(is_marked);
        found.extend(self.entries.borrow().values().filter(is_user).cloned());
    }

    fn is_in_scope(&self, form: &HtmlFormElement) -> bool {
        self.scopes
            .borrow()
            .iter()
            .any(|scope| contains(&scope.root, form))
    }

    fn changed(self: &Rc<Self>, records: &Array) {
        let (mut found, mut outside) = (Vec::new(), Vec::new());
        for record in records.iter().map(MutationRecord::unchecked_from_js) {
            let Some(target) = record.target() else {
                continue;
            };
            if record.attribute_name().as_deref() == Some("toolname") {
                self.find_forms(&target, &mut found);
                // We only ever empty a name. An empty one emptied again is the app withdrawing it.
                if record.old_value().is_some_and(|old| old.is_empty())
                    && let Some(entry) = self.known(&target)
                {
                    entry.give_up_name();
                }
            }
            for node in std::iter::successors(Some(target), parent) {
                if self.ids.get(node.unchecked_ref()) == OUTSIDE {
                    outside.push(node);
                } else {
                    found.extend(self.known(&node));
                }
            }
            for node in
                elements(Some(record.added_nodes())).chain(elements(Some(record.removed_nodes())))
            {
                self.find_forms(&node, &mut found);
            }
        }
        self.find_users(&outside, &mut found);
        self.review_all(found);
    }

    fn review_all(self: &Rc<Self>, entries: Vec<Rc<Entry>>) {
        // `collect` would link a sort.
        let mut distinct = BTreeMap::new();
        distinct.extend(entries.into_iter().map(|entry| (entry.id, entry)));
        distinct.values().for_each(|entry| self.review(entry));
    }

    fn is_wanted(&self, entry: &Entry) -> bool {
        entry.form.is_connected()
            && (entry.settings.borrow().is_some()
                || (self.is_in_scope(&entry.form) && entry.is_named()))
    }

    /// Brings a form's tool in line with the form.
    fn review(self: &Rc<Self>, entry: &Rc<Entry>) {
        rest::expect_changes();
        if !self.is_wanted(entry) {
            entry.tool.take();
            return self.tidy_later();
        }
        if entry.park() {
            return self.review_next_task(entry.clone());
        }
        if entry.parking.get() {
            return;
        }
        if let Some(tool) = &*entry.tool.borrow() {
            return tool.refresh();
        }
        self.take_over(entry);
    }

    fn review_next_task(self: &Rc<Self>, entry: Rc<Entry>) {
        let (watcher, next_task) = (self.clone(), platform::next_task());
        platform::spawn(Box::pin(async move {
            next_task.await;
            entry.parking.set(false);
            watcher.review(&entry);
        }));
    }

    fn take_over(self: &Rc<Self>, entry: &Rc<Entry>) {
        self.observe_entry(entry);
        let weak = Rc::downgrade(entry);
        let observe = move |sources| {
            if let Some(entry) = weak.upgrade() {
                watcher().observe_outside(&entry, sources);
            }
        };
        let tool = FormTool::new(&entry.form, entry.settings(), Box::new(observe));
        entry.tool.replace(Some(tool));
    }

    fn observe_outside(&self, entry: &Entry, mut sources: Vec<Element>) {
        sources.retain(|source| !contains(&entry.form, source));
        for source in &sources {
            self.ids.set(source.unchecked_ref(), &OUTSIDE.into());
            self.observe(source, true);
        }
        entry.outside.replace(sources);
    }

    /// Lets go of the forms that are no longer wanted. It waits, so that a hook on the next page
    /// can take over from one on the last without a host call.
    fn tidy_later(self: &Rc<Self>) {
        if self.tidying.replace(true) {
            return;
        }
        rest::expect_changes();
        let watcher = self.clone();
        platform::spawn(Box::pin(async move {
            platform::next_task().await;
            watcher.tidying.set(false);
            let entries: Vec<_> = watcher.entries.borrow().values().cloned().collect();
            let unwanted: Vec<_> = entries
                .into_iter()
                .filter(|entry| !watcher.is_wanted(entry))
                .collect();
            unwanted.iter().for_each(|entry| drop(entry.tool.take()));
            // The browser takes a form back only if its name is free by then.
            rest::settle().await;
            watcher.forget(unwanted);
        }));
    }

    fn forget(self: &Rc<Self>, entries: Vec<Rc<Entry>>) {
        let Some(observer) = &self.observer else {
            return;
        };
        self.changed(&observer.take_records());
        let mut is_still_observed = false;
        for entry in entries
            .iter()
            .filter(|entry| !self.is_wanted(entry) && entry.settings.borrow().is_none())
        {
            self.entries.borrow_mut().remove(&entry.id);
            is_still_observed |= entry.form.is_connected() || !entry.outside.borrow().is_empty();
            entry.give_back();
        }
        // An observer cannot let go of one node.
        if is_still_observed || self.entries.borrow().is_empty() {
            observer.disconnect();
            self.scopes
                .borrow()
                .iter()
                .for_each(|scope| self.observe_tree(&scope.root));
            self.entries
                .borrow()
                .values()
                .for_each(|entry| self.observe_entry(entry));
        }
    }
}
