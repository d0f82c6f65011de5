//! The types that a setting can have.

use super::{Kind, Range, Value};
use crate::Result;

/// The type of a setting. One that is a [`Kind::Nested`] needs only `check`.
pub(crate) trait Setting: Sized {
    const KIND: Kind;
    const OPTIONAL: bool = false;

    fn to_value(&self) -> Option<Value> {
        None
    }

    fn from_value(_value: &Value) -> Option<Self> {
        None
    }

    fn check(&self, _field: &'static str, _range: Range) -> Result<()> {
        Ok(())
    }
}

impl Setting for bool {
    const KIND: Kind = Kind::Flag;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Flag(*self))
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Flag(flag) = *value { Some(flag) } else { None }
    }
}

impl Setting for f64 {
    const KIND: Kind = Kind::Number;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Number(*self))
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Number(number) = *value { Some(number) } else { None }
    }

    #[inline]
    fn check(&self, field: &'static str, range: Range) -> Result<()> {
        range.check(field, *self)
    }
}

impl Setting for u32 {
    const KIND: Kind = Kind::Whole;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Number((*self).into()))
    }

    fn from_value(value: &Value) -> Option<Self> {
        f64::from_value(value).filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    }

    fn check(&self, field: &'static str, range: Range) -> Result<()> {
        range.check(field, (*self).into())
    }
}

impl Setting for String {
    const KIND: Kind = Kind::Text;

    fn to_value(&self) -> Option<Value> {
        Some(Value::Text(self.clone()))
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }
}

impl<const N: usize> Setting for [f64; N] {
    const KIND: Kind = Kind::Vector(N);

    fn to_value(&self) -> Option<Value> {
        Some(Value::Vector(self.to_vec()))
    }

    fn from_value(value: &Value) -> Option<Self> {
        if let Value::Vector(numbers) = value { numbers[..].try_into().ok() } else { None }
    }

    fn check(&self, field: &'static str, range: Range) -> Result<()> {
        self.iter().try_for_each(|&number| range.check(field, number))
    }
}

impl<T: Setting> Setting for Option<T> {
    const KIND: Kind = T::KIND;
    const OPTIONAL: bool = true;

    fn to_value(&self) -> Option<Value> {
        self.as_ref().map_or(Some(Value::None), T::to_value)
    }

    fn from_value(value: &Value) -> Option<Self> {
        if *value == Value::None { Some(None) } else { T::from_value(value).map(Some) }
    }

    fn check(&self, field: &'static str, range: Range) -> Result<()> {
        self.as_ref().map_or(Ok(()), |value| value.check(field, range))
    }
}

impl<T: Setting> Setting for Vec<T> {
    const KIND: Kind = {
        assert!(matches!(T::KIND, Kind::Nested(_)), "a list of plain values needs a `Kind` of its own");
        T::KIND
    };

    fn check(&self, field: &'static str, range: Range) -> Result<()> {
        self.iter().try_for_each(|item| item.check(field, range))
    }
}

/// Reads one field of some settings. JSON has no infinity and writes `null` for it, so `null` is read back as that.
#[cfg(feature = "serde")]
pub(crate) fn deserialize<'de, D, T>(source: D) -> Result<T, D::Error>
where
    D: serde::Deserializer<'de>,
    T: serde::Deserialize<'de> + Setting,
{
    use serde::Deserialize;
    use serde::de::IntoDeserializer;

    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number")]
    enum Number {
        Given(f64),
        Null(()),
    }
    if T::KIND != Kind::Number || T::OPTIONAL || !source.is_human_readable() {
        return T::deserialize(source);
    }
    let number = match Number::deserialize(source)? {
        Number::Given(number) => number,
        Number::Null(()) => f64::INFINITY,
    };
    T::deserialize(number.into_deserializer())
}
