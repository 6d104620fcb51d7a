//! Gives serde the values on a tape.
//!
//! This code is repeated for each type that is read, so each method visits only the kinds of value
//! that its type can take.

use std::iter::once;

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeSeed, EnumAccess, MapAccess, SeqAccess, VariantAccess, Visitor,
        value::{BorrowedStrDeserializer, MapDeserializer},
    },
};

use super::{
    audit::Probe,
    error::Error,
    key::{Key, forward, visit_number},
    trace::Trace,
};
use crate::json::{Items, Members, Node, View};

/// serde's buffer takes these bytes, and no type that is read from JSON does.
const SPOILT: &[u8] = &[0xFF];

/// The name under which serde_json's `RawValue` asks for its text.
const RAW_VALUE: &str = "$serde_json::private::RawValue";

/// Checks a value that was read successfully, and left a trace.
pub(super) type Audit<'a> = &'a dyn Fn(Node, Trace, Probe) -> Result<(), Error>;

#[derive(Clone, Copy)]
enum Purpose<'a> {
    /// The reading whose result is used.
    Real(Audit<'a>),
    /// An audit's own, where the value at this place reads as [`SPOILT`].
    Probe(usize),
}

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    node: Node<'a>,
    purpose: Purpose<'a>,
}

impl<'a> Source<'a> {
    pub(super) fn new(node: Node<'a>, audit: Audit<'a>) -> Self {
        let purpose = Purpose::Real(audit);
        Self { node, purpose }
    }

    fn moved_to(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    /// Reads a `T`. Unlike a seed, a type can be read again, so this is where audits are made.
    pub(super) fn read<T: Deserialize<'a>>(self) -> Result<T, Error> {
        let probe = |place| {
            let purpose = Purpose::Probe(place);
            T::deserialize(Self { purpose, ..self }).is_ok()
        };
        let outer = self.start_trace();
        let read = T::deserialize(self);
        self.end_trace(outer, read.is_ok(), &probe)?;
        read.map_err(|error| error.at(self.node))
    }

    fn start_trace(self) -> Option<Trace> {
        matches!(self.purpose, Purpose::Real(_)).then(Trace::start)
    }

    fn end_trace(self, outer: Option<Trace>, is_read: bool, probe: Probe) -> Result<(), Error> {
        match (outer.map(Trace::resume), self.purpose) {
            (Some(trace), Purpose::Real(audit)) if is_read && !trace.was_in_sight() => {
                audit(self.node, trace, probe)
            }
            _ => Ok(()),
        }
    }

    fn seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self).map_err(|error| error.at(self.node))
    }

    /// `None` for the value that is spoilt.
    fn view(self) -> Option<View<'a>> {
        let is_spoilt = matches!(self.purpose, Purpose::Probe(place) if place == self.node.place());
        (!is_spoilt).then(|| self.node.view())
    }

    fn number<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::Number(number)) => visit_number(&number, visitor),
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn array<V: Visitor<'a>>(self, items: Items<'a>, visitor: V) -> Result<V::Value, Error> {
        let mut array = Array { of: self, items };
        let read = visitor.visit_seq(&mut array)?;
        match array.items.next() {
            None => Ok(read),
            Some(extra) => Err(Error::new("is one item too many".into()).at(extra)),
        }
    }

    fn object(self, members: Members<'a>) -> Object<'a> {
        Object {
            value: self,
            members,
        }
    }
}

impl<'a> Deserializer<'a> for Source<'a> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            None => visitor.visit_borrowed_bytes(SPOILT),
            Some(View::Null) => visitor.visit_unit(),
            Some(View::Bool(value)) => visitor.visit_bool(value),
            Some(View::Number(number)) => visit_number(&number, visitor),
            Some(View::String(text)) => visitor.visit_borrowed_str(text),
            Some(View::Array(items)) => self.array(items, visitor),
            Some(View::Object(members)) => visitor.visit_map(self.object(members)),
        }
    }

    fn deserialize_bool<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::Bool(value)) => visitor.visit_bool(value),
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::String(text)) => visitor.visit_borrowed_str(text),
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_seq<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::Array(items)) => self.array(items, visitor),
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_map<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::Object(members)) => visitor.visit_map(self.object(members)),
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.node.is_null() {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    /// A field that the type does not have is plain to its author, so an audit lets it pass.
    fn deserialize_ignored_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.purpose {
            Purpose::Probe(place) if (self.node.place()..self.node.end()).contains(&place) => {
                Err(Error::expected(&visitor))
            }
            _ => visitor.visit_unit(),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        if name == RAW_VALUE {
            return visitor.visit_map(MapDeserializer::new(once((name, self.node.to_text()))));
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.view() {
            Some(View::String(name)) => visitor.visit_enum(BorrowedStrDeserializer::new(name)),
            Some(View::Object(members)) if members.len() == 1 => {
                visitor.visit_enum(self.object(members))
            }
            _ => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }

    fn deserialize_unit_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_any(visitor)
    }

    fn deserialize_tuple<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn deserialize_tuple_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    forward!(deserialize_any: deserialize_bytes deserialize_byte_buf deserialize_unit);
    forward!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);
    forward!(number: deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128);
}

struct Array<'a> {
    of: Source<'a>,
    items: Items<'a>,
}

impl<'a> Array<'a> {
    fn next(&mut self) -> Option<Source<'a>> {
        Some(self.of.moved_to(self.items.next()?))
    }
}

impl<'a> SeqAccess<'a> for Array<'a> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        self.next().map(|item| item.seed(seed)).transpose()
    }

    fn next_element<T: Deserialize<'a>>(&mut self) -> Result<Option<T>, Error> {
        self.next().map(Source::read).transpose()
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.items.len())
    }
}

struct Object<'a> {
    /// The value of the key that was read last.
    value: Source<'a>,
    members: Members<'a>,
}

impl<'a> Object<'a> {
    fn next(&mut self) -> Option<Key<'a>> {
        let (key, value) = self.members.next()?;
        self.value.node = value;
        Some(Key(key.as_key()))
    }
}

impl<'a> MapAccess<'a> for Object<'a> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'a>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Error> {
        let Some(key) = self.next() else {
            return Ok(None);
        };
        match seed.deserialize(key) {
            Ok(key) => Ok(Some(key)),
            Err(error) => Err(error.at(self.value.node)),
        }
    }

    fn next_value_seed<S: DeserializeSeed<'a>>(&mut self, seed: S) -> Result<S::Value, Error> {
        self.value.seed(seed)
    }

    fn next_value<T: Deserialize<'a>>(&mut self) -> Result<T, Error> {
        self.value.read()
    }

    fn next_entry<K: Deserialize<'a>, T: Deserialize<'a>>(
        &mut self,
    ) -> Result<Option<(K, T)>, Error> {
        match self.next_key()? {
            Some(key) => Ok(Some((key, self.next_value()?))),
            None => Ok(None),
        }
    }

    fn size_hint(&self) -> Option<usize> {
        Some(self.members.len())
    }
}

impl<'a> EnumAccess<'a> for Object<'a> {
    type Error = Error;
    type Variant = Source<'a>;

    fn variant_seed<S: DeserializeSeed<'a>>(
        mut self,
        seed: S,
    ) -> Result<(S::Value, Source<'a>), Error> {
        let variant = seed.deserialize(self.next().unwrap_or(Key("")))?;
        Ok((variant, self.value))
    }
}

impl<'a> VariantAccess<'a> for Source<'a> {
    type Error = Error;

    fn unit_variant(self) -> Result<(), Error> {
        self.read()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'a>>(self, seed: S) -> Result<S::Value, Error> {
        self.seed(seed)
    }

    fn newtype_variant<T: Deserialize<'a>>(self) -> Result<T, Error> {
        self.read()
    }

    fn tuple_variant<V: Visitor<'a>>(self, _: usize, visitor: V) -> Result<V::Value, Error> {
        self.deserialize_seq(visitor)
    }

    fn struct_variant<V: Visitor<'a>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_map(visitor)
    }
}
