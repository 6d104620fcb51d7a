use std::{cell::RefCell, rc::Rc, thread::LocalKey};

use reactive_graph::{
    owner::on_cleanup,
    signal::ArcTrigger,
    traits::{Notify, Track},
};
use send_wrapper::SendWrapper;

use super::route::watch_while_on_page;

/// Page-wide entries that components add and that leave with them.
pub(crate) struct Stack<T: ?Sized> {
    entries: RefCell<Vec<Rc<T>>>,
    shrunk: ArcTrigger,
}

impl<T: ?Sized> Stack<T> {
    pub(crate) fn new() -> Self {
        Self {
            entries: RefCell::default(),
            shrunk: ArcTrigger::new(),
        }
    }

    /// Oldest first.
    pub(crate) fn entries(&self) -> Vec<Rc<T>> {
        self.entries.borrow().clone()
    }

    /// It subscribes to entries leaving.
    pub(crate) fn has(&self, entry: &Rc<T>) -> bool {
        self.shrunk.track();
        let entries = self.entries.borrow();
        entries.iter().any(|other| Rc::ptr_eq(other, entry))
    }

    /// Keeps `entry` in `stack` while the calling component is on the page.
    pub(crate) fn hold(stack: &'static LocalKey<Self>, entry: Rc<T>) {
        watch_while_on_page(Box::new(move || {
            stack.with(|stack| stack.entries.borrow_mut().push(entry.clone()));
            let entry = SendWrapper::new(entry.clone());
            on_cleanup(move || _ = stack.try_with(|stack| stack.remove(&entry)));
        }));
    }

    fn remove(&self, entry: &Rc<T>) {
        let is_other = |other: &Rc<T>| !Rc::ptr_eq(other, entry);
        self.entries.borrow_mut().retain(is_other);
        self.shrunk.notify();
    }
}
