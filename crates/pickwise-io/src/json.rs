//! The types of fields that scene files, queries and trials share. Everything else is serde's derives.
//!
//! | a field that | has the type |
//! |---|---|
//! | must be given | `T` |
//! | may be left out, or be `null` | `Option<T>` |
//! | may be left out, but not be `null` | [`Given<T>`], under `#[serde(default)]` |
//! | is an id; a mask, a count or a class | [`Id`]; [`Whole<T>`] |
//! | is a struct | [`Object<T>`] |

use std::fmt;
use std::marker::PhantomData;

pub(crate) use pickwise::json::{Document, Fault, Object};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

pub(crate) type Parsed<T> = Result<T, Fault>;

/// A field that may be left out. Unlike an `Option` it refuses `null`, which is what JavaScript writes for NaN.
#[derive(Clone, Copy)]
pub(crate) struct Given<T>(pub Option<T>);

impl<T> Given<T> {
    pub fn is_some(&self) -> bool {
        self.0.is_some()
    }

    pub fn required(self, name: &str) -> Parsed<T> {
        required(self.0, name)
    }

    /// Overwrites `value` if the field is given.
    pub fn update(self, value: &mut T) {
        if let Some(given) = self.0 {
            *value = given;
        }
    }
}

impl<T> Given<Whole<T>> {
    pub fn or(self, default: T) -> T {
        self.0.map_or(default, |whole| whole.0)
    }
}

impl Given<Option<Id>> {
    /// The id that is given, none for `null`, or else `default`.
    pub fn or(self, default: Option<u64>) -> Option<u64> {
        self.0.map_or(default, |id| id.map(|id| id.0))
    }
}

impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Given<T> {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        T::deserialize(source).map(|value| Self(Some(value)))
    }
}

/// A whole number, which some writers spell as `3.0`.
#[derive(Clone, Copy)]
pub(crate) struct Whole<T>(pub T);

/// An id: a whole number or, since JavaScript's numbers have only 53 bits, a decimal string.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Id(pub u64);

macro_rules! whole {
    ($($type:ty: $wanted:literal,)+) => {$(
        impl<'de> Deserialize<'de> for Whole<$type> {
            fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                source.deserialize_u64(WholeVisitor($wanted, PhantomData)).map(Self)
            }
        }
    )+};
}

whole! {
    u8: "a whole number from 0 to 255",
    u32: "a whole number from 0 to 4294967295",
    i32: "a whole number from -2147483648 to 2147483647",
    usize: "a whole number, 0 or more",
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        let wanted = "a whole number from 0 to 18446744073709551615, bare or as a decimal string";
        source.deserialize_any(WholeVisitor(wanted, PhantomData)).map(Self)
    }
}

struct WholeVisitor<T>(&'static str, PhantomData<T>);

impl<T: TryFrom<i128>> WholeVisitor<T> {
    fn fit<E: Error>(self, number: Option<i128>, given: Unexpected<'_>) -> Result<T, E> {
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| E::invalid_value(given, &self))
    }
}

impl<T: TryFrom<i128>> Visitor<'_> for WholeVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.fit(Some(number.into()), Unexpected::Unsigned(number))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        self.fit(Some(number.into()), Unexpected::Signed(number))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<T, E> {
        let is_exact = number.fract() == 0.0 && number.abs() < 2f64.powi(53);
        self.fit(is_exact.then_some(number as i128), Unexpected::Float(number))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        self.fit(text.parse().ok().filter(|_| !text.starts_with(['+', '-'])), Unexpected::Str(text))
    }
}

/// A field that is needed only because of another.
pub(crate) fn required<T>(field: Option<T>, name: &str) -> Parsed<T> {
    field.ok_or_else(|| Fault::of(name, "is missing"))
}

/// The fault of giving none of these fields, when one is needed.
pub(crate) fn missing(first: &str, others: &[&str]) -> Fault {
    Fault::of(first, format!("is missing; give it or `{}`", others.join("` or `")))
}

/// Returns a fault if the first field is given together with any of the others.
macro_rules! apart {
    ($fields:ident.$first:ident: $($other:ident),+) => {$(
        if $fields.$first.is_some() && $fields.$other.is_some() {
            let cause = concat!("cannot be given together with `", stringify!($other), "`");
            return Err($crate::json::Fault::of(stringify!($first), cause));
        }
    )+};
}

pub(crate) use apart;

/// Puts the faults of a result under a field's name.
pub(crate) fn within<T>(field: &str, result: Result<T, impl Into<Fault>>) -> Parsed<T> {
    result.map_err(|fault| fault.into().within(field))
}

/// Hands over the items of a list, and puts a fault under the list's name and the item's index.
pub(crate) fn each<T>(field: &str, list: Vec<Object<T>>, mut take: impl FnMut(T) -> Parsed<()>) -> Parsed<()> {
    let mut items = list.into_iter().enumerate();
    items.try_for_each(|(index, item)| take(item.0).map_err(|fault| fault.within(&format!("{field}[{index}]"))))
}
