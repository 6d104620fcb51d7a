//! A form's schema, read again only when the form may have changed, and compiled only if it has.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
    time::Duration,
};

use web_sys::Element;

use crate::{
    forms::reading::{Draft, Reading},
    platform::{log_warning, now},
    schema::SchemaResult,
};

/// After this many reads that found nothing new, with no pause between them, the form is taken to
/// be animated.
const IDLE_READS: u32 = 8;
const PAUSE: Duration = Duration::from_millis(200);

/// Is told of the elements that the schema was read from.
pub(super) type Observe = Box<dyn Fn(Vec<Element>)>;

pub(super) struct SchemaCache {
    observe: Observe,
    draft: RefCell<Draft>,
    schema: RefCell<Option<SchemaResult>>,
    is_stale: Cell<bool>,
    idle_reads: Cell<u32>,
    last_change: Cell<Duration>,
    has_warned: Cell<bool>,
}

impl SchemaCache {
    pub(super) fn new(observe: Observe) -> Self {
        Self {
            observe,
            draft: RefCell::default(),
            schema: RefCell::default(),
            is_stale: Cell::new(true),
            idle_reads: Cell::new(0),
            last_change: Cell::default(),
            has_warned: Cell::new(false),
        }
    }

    pub(super) fn invalidate(&self) {
        self.is_stale.set(true);
        if now().saturating_sub(self.last_change.replace(now())) > PAUSE {
            self.idle_reads.set(0);
        }
    }

    pub(super) fn is_animated(&self) -> bool {
        self.idle_reads.get() >= IDLE_READS
    }

    pub(super) fn get(&self, read: &dyn Fn() -> Reading) -> SchemaResult {
        let known = self.schema.borrow().clone();
        let schema = match known {
            Some(schema) if !self.is_stale.get() => return schema,
            known => self.update(&read(), known),
        };
        self.schema.replace(Some(schema.clone()));
        self.is_stale.set(false);
        // The time that reading took is no pause.
        self.last_change.set(now());
        schema
    }

    fn update(&self, reading: &Reading, known: Option<SchemaResult>) -> SchemaResult {
        let (draft, sources) = Draft::of(reading, &self.draft.borrow());
        (self.observe)(sources);
        let draft = draft?;
        if let Some(Ok(schema)) = known.filter(|_| draft == *self.draft.borrow()) {
            self.idle_reads.update(|count| count.saturating_add(1));
            return Ok(schema);
        }
        self.idle_reads.set(0);
        if cfg!(debug_assertions) {
            self.warn_of_left_out(reading);
        }
        let schema = draft.compile().map(Arc::new);
        self.draft.replace(draft);
        schema
    }

    fn warn_of_left_out(&self, reading: &Reading) {
        let labels = reading.left_out().join(", ");
        if !labels.is_empty() && !self.has_warned.replace(true) {
            log_warning(&format!(
                "Agents cannot fill these controls of a form: {labels}. Give each a `name`, or bind it with `tool_form(..).field(..)`."
            ));
        }
    }
}
