use std::{
    cell::RefCell,
    sync::{Arc, Weak},
    thread::LocalKey,
};

use super::wait;

/// Tasks in their order of arrival. Whoever is [waiting](wait::until) looks again when one leaves.
pub(crate) struct Line(RefCell<Vec<Weak<()>>>);

impl Line {
    pub(crate) const fn new() -> Self {
        Self(RefCell::new(Vec::new()))
    }

    pub(crate) fn len(&self) -> usize {
        self.0.borrow().len()
    }

    pub(crate) fn join(line: &'static LocalKey<Self>) -> Place {
        let id = Arc::new(());
        line.with(|line| line.0.borrow_mut().push(Arc::downgrade(&id)));
        Place { line, id }
    }
}

/// A place in a [`Line`], given up when this or any clone of it is dropped.
#[derive(Clone)]
pub(crate) struct Place {
    line: &'static LocalKey<Line>,
    id: Arc<()>,
}

impl Place {
    fn is(&self, other: &Weak<()>) -> bool {
        other.as_ptr() == Arc::as_ptr(&self.id)
    }

    /// Waits until this is the place that `pick` takes from the line, such as its first.
    pub(crate) async fn until(&self, pick: fn(&[Weak<()>]) -> Option<&Weak<()>>) {
        wait::until(|| {
            self.line
                .with(|line| self.is(pick(&line.0.borrow())?).then_some(()))
        })
        .await;
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        _ = self
            .line
            .try_with(|line| line.0.borrow_mut().retain(|other| !self.is(other)));
        wait::changed();
    }
}
