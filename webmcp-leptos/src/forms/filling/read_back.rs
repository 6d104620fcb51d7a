//! Comparing a filled form with what was asked.

use serde_json::{Map, Value};

use super::{asked::Asked, touched::Touched};
use crate::{
    forms::reading::{Field, Labels, Reading, is_blank},
    schema::{Choice, quote},
};

/// How many of a field's choices an answer lists.
const LISTED: usize = 30;

/// What the page made of a fill. It holds no value that the user typed.
#[derive(Default)]
pub(crate) struct ReadBack {
    /// What the asked fields hold, by key.
    pub(crate) filled: Map<String, Value>,
    /// How each field differs from what was asked, by key.
    pub(crate) differences: Vec<(String, String)>,
    /// Some of the differences are the user's doing.
    pub(crate) is_users_work: bool,
    /// An asked field has left the form.
    pub(crate) is_incomplete: bool,
}

impl ReadBack {
    /// `old` is what the fields held before, by name.
    pub(crate) fn of(reading: &Reading, asked: &Asked, old: &Value, touched: &Touched) -> Self {
        let wanted = asked.of(reading);
        let is_incomplete = asked.is_outdated || wanted.len() < asked.len();
        let mut read_back = Self {
            is_incomplete,
            ..Self::default()
        };
        for (field, wanted) in wanted {
            let is_held = wanted.as_ref().is_ok_and(|wanted| field.holds(wanted));
            if !is_held && touched.includes(field) {
                read_back.add_users(field);
            } else {
                read_back.compare_asked(field, wanted, &old[&field.name]);
            }
        }
        for field in reading
            .fields
            .iter()
            .filter(|field| !asked.names(&field.name))
        {
            read_back.compare_other(field, &old[&field.name], touched);
        }
        read_back
    }

    fn compare_asked(&mut self, field: &Field, wanted: Result<Value, String>, old: &Value) {
        let held = field.value();
        let difference = match wanted {
            Err(problem) => return self.differences.push((field.key.clone(), problem)),
            Ok(wanted) if field.holds(&wanted) => None,
            // An earlier value is the user's, even as part of a new one.
            Ok(_) if repeats(&held, old) => {
                return self.add(field, "the page kept its earlier value");
            }
            Ok(_) => Some(format!("the page made it {}", quote(&held))),
        };
        self.filled.insert(field.key.clone(), held);
        difference.inspect(|difference| self.add(field, difference));
    }

    fn compare_other(&mut self, field: &Field, old: &Value, touched: &Touched) {
        let held = field.value();
        if held == *old || (is_blank(&held) && is_blank(old)) {
            return;
        }
        if touched.includes(field) {
            self.add_users(field);
        } else if is_blank(&held) {
            self.add(field, "was not asked for, and the page emptied it");
        } else if field.has_choices() {
            self.add(
                field,
                &format!("was not asked for, and is now {}", quote(&held)),
            );
        } else {
            // The page may have copied it from what the user typed.
            self.add(field, "was not asked for, and has changed");
        }
    }

    fn add_users(&mut self, field: &Field) {
        self.is_users_work = true;
        let difference = "the user is working on it".into();
        self.differences.push((field.key.clone(), difference));
    }

    fn add(&mut self, field: &Field, difference: &str) {
        self.differences
            .push((field.key.clone(), with_choices(field, difference)));
    }
}

fn repeats(held: &Value, old: &Value) -> bool {
    let texts = held.as_str().zip(old.as_str());
    !is_blank(old)
        && (held == old || texts.is_some_and(|(held, old)| old.len() > 2 && held.contains(old)))
}

/// `text`, followed by the field's present choices if it has any.
pub(super) fn with_choices(field: &Field, text: &str) -> String {
    let choices = field.choices(&mut Labels::default()).unwrap_or_default();
    if choices.is_empty() {
        return text.into();
    }
    let in_words = |choice: &Choice| match &choice.label {
        Some(label) => format!("{} ({label})", quote(&choice.value)),
        None => quote(&choice.value),
    };
    let listed: Vec<_> = choices.iter().take(LISTED).map(in_words).collect();
    let more = if choices.len() > LISTED {
        " and more"
    } else {
        ""
    };
    let text = text.trim_end_matches('.');
    format!("{text}. Its choices are now {}{more}", listed.join(", "))
}
