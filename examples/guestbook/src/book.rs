//! The entries, which the server keeps in memory.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use webmcp_leptos::prelude::*;

use crate::error::BookError;

pub const MAX_NAME: usize = 40;
pub const MAX_MESSAGE: usize = 280;

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
pub struct Entry {
    pub id: u32,
    pub name: String,
    pub message: String,
    pub likes: u32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema, Serialize)]
pub struct Draft {
    /// Who is signing.
    #[schemars(length(min = 1, max = MAX_NAME))]
    pub name: String,
    /// What they want to say.
    #[schemars(length(min = 1, max = MAX_MESSAGE))]
    pub message: String,
}

#[derive(Clone, Debug, Default)]
pub struct Book(Arc<Mutex<Vec<Entry>>>);

impl Book {
    pub fn newest_first(&self) -> Vec<Entry> {
        self.entries().iter().rev().cloned().collect()
    }

    pub fn get(&self, id: u32) -> Result<Entry, BookError> {
        find(&mut self.entries(), id).cloned()
    }

    pub fn sign(&self, draft: &Draft) -> Result<Entry, BookError> {
        let name = checked("name", &draft.name, MAX_NAME)?;
        let message = checked("message", &draft.message, MAX_MESSAGE)?;
        let mut entries = self.entries();
        let id = entries.last().map_or(1, |last| last.id + 1);
        let entry = Entry {
            id,
            name,
            message,
            likes: 0,
        };
        entries.push(entry.clone());
        Ok(entry)
    }

    pub fn like(&self, id: u32) -> Result<Entry, BookError> {
        let mut entries = self.entries();
        let entry = find(&mut entries, id)?;
        entry.likes += 1;
        Ok(entry.clone())
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn find(entries: &mut [Entry], id: u32) -> Result<&mut Entry, BookError> {
    let found = entries.iter_mut().find(|entry| entry.id == id);
    found.ok_or(BookError::NoSuchEntry(id))
}

/// A tool's schema does not protect a server function, which anyone can post to.
fn checked(field: &str, text: &str, max: usize) -> Result<String, BookError> {
    let text = text.trim();
    if text.is_empty() || text.chars().count() > max {
        let field = field.into();
        return Err(BookError::Length { field, max });
    }
    Ok(text.into())
}
