//! What an agent asks of a form.

use serde_json::{Map, Value};

use crate::{
    forms::{
        reading::{Field, Kind, Reading, is_blank},
        values::FormValues,
    },
    schema::Faults,
    tool::ToolError,
};

/// A call's input by the fields' names, which stay the same while filling changes the form.
pub(crate) struct Asked {
    values: Map<String, Value>,
    /// The key and the label of the button to submit with.
    pub(crate) button: Option<(String, Value)>,
    /// The input names a field that has gone.
    pub(crate) is_outdated: bool,
}

impl Asked {
    pub(crate) fn new(reading: &Reading, input: &Value) -> Self {
        // `null` omits a field, even one whose schema lets any value through.
        let is_given = |value: &&Value| !value.is_null();
        let mut values = Map::new();
        for field in &reading.fields {
            if let Some(value) = input.get(&field.key).filter(is_given) {
                values.insert(field.name.clone(), value.clone());
            }
        }
        let button = reading
            .button_key()
            .map(|key| (key.clone(), input[&key].clone()));
        let known = values.len() + usize::from(button.is_some());
        let sent = input.as_object().into_iter().flat_map(Map::values);
        let is_outdated = sent.filter(is_given).count() > known;
        Self {
            values,
            button,
            is_outdated,
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len()
    }

    pub(crate) fn names(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub(super) fn value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// The asked fields in the form's order, each with the value to hold or why it cannot.
    pub(super) fn of<'a>(&self, reading: &'a Reading) -> Vec<(&'a Field, Result<Value, String>)> {
        let resolved =
            |field: &'a Field| Some((field, field.resolve(self.values.get(&field.name)?)));
        reading.fields.iter().filter_map(resolved).collect()
    }

    /// Every field as it would be after filling.
    pub(crate) fn as_it_would_be(&self, reading: &Reading) -> FormValues {
        let mut all = reading.values();
        for (field, wanted) in self.of(reading) {
            all[&field.name] = wanted.unwrap_or_else(|_| self.values[&field.name].clone());
        }
        if let Some((key, label)) = &self.button {
            all[key] = label.clone();
        }
        FormValues::new(all)
    }

    /// Refuses, before anything is filled or the user is asked, what is already known to be wrong.
    pub(crate) fn check(&self, reading: &Reading) -> Result<(), ToolError> {
        let mut faults = Faults::default();
        for field in reading
            .fields
            .iter()
            .filter(|field| reading.auto_submit && self.lacks(field))
        {
            _ = faults.add(&field.key, "is required");
        }
        let asked = self.of(reading);
        let first_change = asked
            .iter()
            .position(|(field, wanted)| wanted.as_ref().is_ok_and(|wanted| !field.holds(wanted)));
        for (at, (field, wanted)) in asked.iter().enumerate() {
            let Err(problem) = wanted else { continue };
            // A country's cities come once the country has been filled.
            let is_bound = matches!(field.kind, Kind::Bound(_));
            let follows_a_change = first_change.is_some_and(|first| first < at || is_bound);
            let value = &self.values[&field.name];
            if !(follows_a_change && value != "" && field.choose(value).is_err()) {
                _ = faults.add(&field.key, problem);
            }
        }
        if faults.is_empty() {
            Ok(())
        } else {
            Err(ToolError::invalid_input(faults.finish()))
        }
    }

    fn lacks(&self, field: &Field) -> bool {
        let value = || {
            self.values
                .get(&field.name)
                .cloned()
                .unwrap_or_else(|| field.value())
        };
        field.is_required() && !field.is_starved() && is_blank(&value())
    }
}
