//! Reads a struct from a JSON object, and from nothing else.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeSeed, IgnoredAny, IntoDeserializer, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A struct that must be written as an object. By itself, a derived struct also takes a list of its fields' values,
/// and would read `"filter": [5]` as `"filter": {"layers": 5}`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        read_except(source, |_| false).map(Self)
    }
}

/// Reads a `T` from an object, as if it lacked the fields that `is_skipped` names.
pub(super) fn read_except<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    source: D,
    is_skipped: impl Fn(&str) -> bool,
) -> Result<T, D::Error> {
    source.deserialize_map(ObjectVisitor(is_skipped, PhantomData))
}

struct ObjectVisitor<F, T>(F, PhantomData<T>);

impl<'de, F: Fn(&str) -> bool, T: Deserialize<'de>> Visitor<'de> for ObjectVisitor<F, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(Except { fields, is_skipped: self.0 }))
    }
}

struct Except<A, F> {
    fields: A,
    is_skipped: F,
}

impl<'de, A: MapAccess<'de>, F: Fn(&str) -> bool> MapAccess<'de> for Except<A, F> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, A::Error> {
        while let Some(name) = self.fields.next_key::<String>()? {
            if !(self.is_skipped)(&name) {
                return seed.deserialize(name.into_deserializer()).map(Some);
            }
            self.fields.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.fields.next_value_seed(seed)
    }
}
