//! What one field accepts: as a schema, and by trying a value.

use serde_json::Value;

use super::{
    constraints::{self, of_type},
    control::Control,
    field::{Field, Kind, typed_value},
    files::{file_list, file_schema},
    labels::Labels,
    picks::choices_of,
};
use crate::{
    forms::node::attribute,
    json::{each, object, plain_text},
    schema::{Input, Limits, Schema, choice_field, closed_object},
};

/// A schema, and a hint for what a schema cannot say.
type Shape = (Value, Option<String>);

impl Field {
    pub(super) fn shape(&self, labels: &mut Labels) -> Result<Shape, String> {
        let mut shape = match &self.kind {
            Kind::Bound(binding) => {
                let schema = binding.schema.compile()?;
                self.with_range(schema.advertised()["properties"]["value"].clone())
            }
            Kind::Checkbox => return Ok((of_type("boolean"), None)),
            Kind::OneOf => (of_type("string"), None),
            Kind::SomeOf => {
                let mut list = of_type("array");
                list["items"] = of_type("string");
                list["uniqueItems"] = true.into();
                (list, None)
            }
            Kind::Values => values_shape(&self.controls, labels),
            Kind::Files => return Ok(files_shape(&self.controls[0])),
        };
        if let Some(mut choices) = self.choices(labels) {
            let is_list = shape.0["type"] == "array";
            let limited = if is_list {
                &mut shape.0["items"]
            } else {
                &mut shape.0
            };
            if limited["type"] == "string" {
                for choice in &mut choices {
                    choice.value = plain_text(&choice.value).into();
                }
            }
            *limited = choice_field(&choices);
        }
        Ok(shape)
    }

    /// A bound field's own slider or number input, whose range a person could not leave either.
    fn numeric_control(&self) -> Option<&Control> {
        self.controls.first().filter(|control| control.is_numeric())
    }

    fn with_range(&self, mut schema: Value) -> Shape {
        let Some((own, hint)) = self.numeric_control().map(constraints::schema) else {
            return (schema, None);
        };
        if let (Some(schema), Value::Object(own)) = (schema.as_object_mut(), own) {
            let is_whole = schema.get("type").is_some_and(|kind| kind == "integer");
            schema.extend(
                own.into_iter()
                    .filter(|(rule, _)| rule != "type" || !is_whole),
            );
        }
        (schema, hint)
    }

    /// `value` as the field would hold it, or why the field does not take it at present.
    pub(crate) fn resolve(&self, value: &Value) -> Result<Value, String> {
        if value == "" && self.empties_to_none() {
            return Ok(Value::Null);
        }
        let value = self.choose(value)?;
        match &self.kind {
            Kind::Bound(binding) => {
                let input = admit(&*binding.schema.compile()?, value)?;
                let value = (binding.normalize)(&input).map_err(problem_in)?;
                if let Some(control) = self.numeric_control().filter(|_| value.is_number()) {
                    constraints::normalize(control, &number_text(&value))?;
                }
                Ok(value)
            }
            Kind::Values => self.normalize(&value),
            Kind::Files if file_list(each(&value)).is_err() => Err("must hold valid base64".into()),
            _ => Ok(value),
        }
    }

    /// The choice that `value` is, or that it names by its label.
    pub(crate) fn choose(&self, value: &Value) -> Result<Value, String> {
        if !self.has_choices() {
            return Ok(value.clone());
        }
        if self.is_starved() {
            return Err("has no choices at present".into());
        }
        let (schema, _) = self.shape(&mut Labels::default())?;
        let schema = Schema::for_form(closed_object(object([("value", schema)]), &["value"]))?;
        Ok(admit(&schema, value.clone())?.value()["value"].clone())
    }

    fn normalize(&self, value: &Value) -> Result<Value, String> {
        let mut held = Vec::new();
        for (at, control) in self.controls.iter().enumerate() {
            let text = each(value).get(at).map(plain_text);
            held.push(match text {
                _ if control.is_select() => text.unwrap_or_else(|| control.value()).into(),
                Some(text) => typed_value(control, constraints::normalize(control, &text)?),
                // A short list empties the inputs after it.
                None => "".into(),
            });
        }
        Ok(if held.len() == 1 {
            held.remove(0)
        } else {
            held.into()
        })
    }
}

/// A number as an input writes it, so 22 and not 22.0.
fn number_text(value: &Value) -> String {
    let text = plain_text(value);
    text.trim_suffix(".0").into()
}

/// `value` as the member `value` of an input. The call's own limits have been applied to it.
pub(crate) fn slot(value: Value) -> Result<Input, String> {
    unlimited().take(object([("value", value)]))
}

fn unlimited() -> Limits {
    Limits {
        bytes: usize::MAX,
        depth: crate::json::DEEPEST,
    }
}

fn admit(schema: &Schema, value: Value) -> Result<Input, String> {
    let input = slot(value)?;
    let repaired = schema.admit(&input, unlimited()).map_err(problem_in)?;
    Ok(repaired.unwrap_or(input))
}

/// What a refusal says of the member `value`.
fn problem_in(refusal: String) -> String {
    let problem = refusal.split("\n- value").nth(1).unwrap_or(&refusal);
    problem.trim_prefix(": ").into()
}

fn files_shape(control: &Control) -> Shape {
    let hint = attribute(control, "accept").map(|accept| format!("Accepts {accept}."));
    (file_schema(control.has_attribute("multiple")), hint)
}

fn values_shape(controls: &[Control], labels: &mut Labels) -> Shape {
    let (mut schemas, mut hint) = (Vec::new(), None);
    for control in controls {
        let choices = control
            .is_select()
            .then(|| choices_of(std::slice::from_ref(control), labels));
        let (schema, own_hint) = match choices {
            Some(choices) if !choices.is_empty() => (choice_field(&choices), None),
            _ => constraints::schema(control),
        };
        schemas.push(schema);
        hint = hint.or(own_hint);
    }
    let count = schemas.len();
    let items = match schemas.iter().all(|schema| *schema == schemas[0]) {
        _ if count == 1 => return (schemas.remove(0), hint),
        true => ("items", schemas.remove(0)),
        false => ("prefixItems", Value::Array(schemas)),
    };
    (
        object([("type", "array".into()), items, ("maxItems", count.into())]),
        hint,
    )
}
