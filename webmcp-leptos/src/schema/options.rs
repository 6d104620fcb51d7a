//! The values of an `enum` or a `const`, with their labels.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::{
    faults::{list, quote, shorten},
    marks,
    text::lower_case,
};
use crate::json::{self, DEEPEST, Node, Tape, plain_text};

/// A list with more choices or more bytes than these is not advertised.
const MOST_LISTED: usize = 100;
const MOST_LISTED_BYTES: usize = 4000;

/// How many choices answer a miss in a list that is not advertised.
const NEAREST: usize = 5;

pub(super) fn is_long(values: &[Value], labels: &Value) -> bool {
    let label_bytes = |index: usize| labels[index].as_str().map_or(0, str::len);
    let bytes = |(index, value)| plain_text(value).len() + label_bytes(index);
    values.len() > MOST_LISTED
        || values.iter().enumerate().map(bytes).sum::<usize>() > MOST_LISTED_BYTES
}

pub(super) struct Options {
    pub(super) values: Vec<Value>,
    /// As in [`marks::LABELS`].
    labels: Value,
    identities: HashSet<String>,
    longest_identity: usize,
    /// The place of each value by the lower case of its text and of its label, unless two share it.
    places: HashMap<String, Option<usize>>,
}

impl Options {
    /// `None` if the `enum` of `schema` is not a list.
    pub(super) fn of(schema: &Value) -> Option<Self> {
        let values = match (schema.get("enum"), schema.get("const")) {
            (Some(listed), None) => listed.as_array()?.clone(),
            (Some(listed), Some(only)) if !listed.as_array()?.contains(only) => Vec::new(),
            (_, only) => vec![only?.clone()],
        };
        let labels = &schema[marks::LABELS];
        let has_labels = labels.as_array().map(Vec::len) == Some(values.len());
        let mut options = Self {
            values: Vec::new(),
            labels: if has_labels {
                labels.clone()
            } else {
                Value::Null
            },
            identities: HashSet::new(),
            longest_identity: 0,
            places: HashMap::new(),
        };
        values.into_iter().for_each(|value| options.add(value));
        Some(options)
    }

    fn add(&mut self, value: Value) {
        let place = self.values.len();
        let tape = Tape::read(json::text(&value), DEEPEST).unwrap_or_default();
        let identity = tape.root().identity(usize::MAX);
        self.longest_identity = self.longest_identity.max(identity.len());
        if self.identities.insert(identity) {
            for name in [value.as_str(), self.labels[place].as_str()]
                .into_iter()
                .flatten()
            {
                let known = self.places.entry(lower_case(name)).or_insert(Some(place));
                *known = known.filter(|known| *known == place);
            }
        }
        self.values.push(value);
    }

    pub(super) fn contains(&self, value: Node) -> bool {
        match value.as_str() {
            // A few comparisons cost less than writing the value out.
            Some(text) if self.values.len() <= 16 => self.values.iter().any(|known| known == text),
            _ => self
                .identities
                .contains(&value.identity(self.longest_identity)),
        }
    }

    /// The one value that `name` spells or labels, in any letter case.
    pub(super) fn named(&self, name: &str) -> Option<&Value> {
        let place = self
            .places
            .get(&lower_case(name))
            .filter(|_| !name.is_empty())?;
        self.values.get((*place)?)
    }

    /// What is allowed, as it would follow "must be".
    pub(super) fn expectation(&self) -> String {
        match self.values.len() {
            0 => "left out (it has no choices at present)".into(),
            1 => self.describe(0),
            count => format!(
                "one of {}",
                list(&mut (0..count).map(|place| self.describe(place)), ", ")
            ),
        }
    }

    /// What to say of `sent` if the choices were too many to advertise.
    pub(super) fn nearest_to(&self, sent: &str) -> Option<String> {
        if !is_long(&self.values, &self.labels) {
            return None;
        }
        let sent = shorten(sent, 60).to_ascii_lowercase();
        let mut nearest: Vec<(usize, usize)> = Vec::new();
        for (place, value) in self.values.iter().enumerate() {
            let label = self.labels[place].as_str();
            let by_label = label.map_or(usize::MAX, |label| distance(&sent, label));
            let entry = (distance(&sent, &plain_text(value)).min(by_label), place);
            nearest.insert(
                nearest.iter().take_while(|near| **near < entry).count(),
                entry,
            );
            nearest.truncate(NEAREST);
        }
        let nearest = list(
            &mut nearest.iter().map(|(_, place)| self.describe(*place)),
            ", ",
        );
        let count = self.values.len();
        Some(format!(
            "is not one of the {count} choices. The nearest are {nearest}"
        ))
    }

    fn describe(&self, place: usize) -> String {
        let value = quote(self.values.get(place).unwrap_or(&Value::Null));
        match self.labels[place].as_str() {
            Some(label) => format!("{value} ({})", shorten(label, 60)),
            None => value,
        }
    }
}

/// How far `sent` is from `name` or from one of its words. Being a part of it is nearest.
fn distance(sent: &str, name: &str) -> usize {
    let name = shorten(name, 120).to_ascii_lowercase();
    if name
        .as_bytes()
        .windows(sent.len().max(1))
        .any(|part| part == sent.as_bytes())
    {
        return 0;
    }
    let parts = name.split(' ').chain([name.as_str()]);
    parts.fold(usize::MAX, |least, part| {
        least.min(strsim::levenshtein(sent, part))
    })
}
