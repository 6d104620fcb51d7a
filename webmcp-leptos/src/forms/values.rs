//! What a form's confirm closure is given.

use std::{
    fmt,
    ops::{Deref, Index},
};

use serde::{Serialize, Serializer};
use serde_json::Value;

/// A form's offered fields by their controls' names, such as `fields["user[email]"]`.
///
/// It dereferences to a JSON object.
#[derive(Clone, Debug)]
pub struct FormValues {
    object: Value,
    fields: Vec<(String, FormValue)>,
}

/// One field's value. It prints as a person would write it: text without quotes, a list with
/// commas, and nothing for a field that is absent. It dereferences to its JSON value.
#[derive(Clone, Debug)]
pub struct FormValue(Value);

impl FormValues {
    pub(super) fn new(object: Value) -> Self {
        let members = object.as_object().into_iter().flatten();
        let fields = members
            .map(|(name, value)| (name.clone(), FormValue(value.clone())))
            .collect();
        Self { object, fields }
    }
}

impl<Name: AsRef<str>> Index<Name> for FormValues {
    type Output = FormValue;

    fn index(&self, name: Name) -> &FormValue {
        static ABSENT: FormValue = FormValue(Value::Null);
        let found = self.fields.iter().find(|(own, _)| own == name.as_ref());
        found.map_or(&ABSENT, |(_, value)| value)
    }
}

impl Deref for FormValues {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.object
    }
}

impl Deref for FormValue {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl<T> PartialEq<T> for FormValue
where
    Value: PartialEq<T>,
{
    fn eq(&self, other: &T) -> bool {
        self.0 == *other
    }
}

impl Serialize for FormValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl fmt::Display for FormValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.object.fmt(f)
    }
}

impl fmt::Display for FormValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&in_words(&self.0))
    }
}

fn in_words(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(in_words).collect::<Vec<_>>().join(", "),
        other => crate::json::text(other),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_print_without_quotes_and_still_read_as_json() {
        let object = serde_json::json!({ "city": "Lyon", "seats": 2, "tags": ["a", "b"] });
        let fields = super::FormValues::new(object);
        let [city, seats, tags, absent] = ["city", "seats", "tags", "?"].map(|name| &fields[name]);
        assert_eq!(format!("{city}|{seats}|{tags}|{absent}"), "Lyon|2|a, b|");
        assert_eq!(fields["city"].as_str(), Some("Lyon"));
        assert!(fields["city"] == "Lyon" && fields["seats"] == 2 && fields["tags"][1] == "b");
    }
}
