use std::{cell::RefCell, rc::Rc, thread::LocalKey};

use reactive_graph::owner::on_cleanup;
use send_wrapper::SendWrapper;

use super::runtime;

/// Page-wide entries that components add and that leave with them.
pub(crate) struct Stack<T: ?Sized>(RefCell<Vec<Rc<T>>>);

impl<T: ?Sized> Stack<T> {
    pub(crate) const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    /// Oldest first.
    pub(crate) fn entries(&self) -> Vec<Rc<T>> {
        self.0.borrow().clone()
    }

    /// Keeps `entry` in `stack` from mount to cleanup, and then calls `removed`.
    pub(crate) fn hold(stack: &'static LocalKey<Self>, entry: Rc<T>, removed: fn()) {
        runtime::watch(Box::new(move || {
            stack.with(|stack| stack.0.borrow_mut().push(entry.clone()));
            let entry = SendWrapper::new(entry.clone());
            on_cleanup(move || {
                _ = stack.try_with(|stack| {
                    stack
                        .0
                        .borrow_mut()
                        .retain(|other| !Rc::ptr_eq(other, &entry))
                });
                removed();
            });
        }));
    }
}
