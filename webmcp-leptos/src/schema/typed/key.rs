//! Gives serde an object's key, which a map may want as a number or an enum.

use serde::{
    Deserializer,
    de::{Visitor, value::BorrowedStrDeserializer},
    forward_to_deserialize_any,
};

use super::{error::Error, trace::Trace};
use crate::json::{Tape, View};

pub(super) struct Key<'a>(pub(super) &'a str);

impl<'a> Key<'a> {
    /// Visits the number or boolean that the key spells.
    fn spelt<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        let tape = Tape::read(self.0.into(), 0).unwrap_or_default();
        match tape.root().view() {
            View::Bool(value) => visitor.visit_bool(value),
            View::Number(number) => visit_number(&number, visitor),
            _ => Err(Error::expected(&visitor)),
        }
    }
}

pub(super) fn visit_number<'a, V: Visitor<'a>>(
    number: &serde_json::Number,
    visitor: V,
) -> Result<V::Value, Error> {
    if let Some(unsigned) = number.as_u64() {
        visitor.visit_u64(unsigned)
    } else if let Some(signed) = number.as_i64() {
        visitor.visit_i64(signed)
    } else {
        visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN))
    }
}

/// Implements each of a deserializer's methods by calling `$target`.
macro_rules! forward {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
            self.$target(visitor)
        }
    )*};
}
pub(super) use forward;

impl<'a> Deserializer<'a> for Key<'a> {
    type Error = Error;

    /// Only serde's buffer does not know what kind of key it wants.
    fn deserialize_any<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        Trace::note_buffering();
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_str<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_borrowed_str(self.0)
    }

    fn deserialize_option<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'a>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'a>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_enum(BorrowedStrDeserializer::new(self.0))
    }

    fn deserialize_i128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.parse() {
            Ok(integer) => visitor.visit_i128(integer),
            Err(_) => Err(Error::expected(&visitor)),
        }
    }

    fn deserialize_u128<V: Visitor<'a>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0.parse() {
            Ok(integer) => visitor.visit_u128(integer),
            Err(_) => Err(Error::expected(&visitor)),
        }
    }

    forward!(deserialize_str: deserialize_string deserialize_char deserialize_identifier
        deserialize_ignored_any);
    forward!(spelt: deserialize_bool deserialize_f32 deserialize_f64
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    forward_to_deserialize_any! {
        <W: Visitor<'a>> bytes byte_buf unit unit_struct seq tuple tuple_struct map struct
    }
}
