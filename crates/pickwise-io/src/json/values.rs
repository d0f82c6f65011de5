//! Numbers, ids, words and lists.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::fault::excerpt;
use super::{Fault, Parsed};

/// The text of one valid JSON value.
#[derive(Clone, Copy)]
pub(crate) struct Json<'a>(pub(super) &'a str);

/// A type that can be read from JSON. A `u64` is an id, a `u32` a mask, a `usize` a count and a `u8` a class.
pub(crate) trait Parse<'a>: Sized {
    fn parse(json: Json<'a>) -> Parsed<Self>;
}

impl<'a> Json<'a> {
    /// The fault of a value that is not what was `wanted`.
    pub fn is_not(self, wanted: &str) -> Fault {
        Fault::new(format!("must be {wanted}, not {}", excerpt(self.0)))
    }

    /// The value that goes with this word.
    pub fn one_of<T: Clone>(self, choices: &[(&str, T)]) -> Parsed<T> {
        let word = String::parse(self).ok();
        let chosen = choices.iter().find(|(name, _)| Some(*name) == word.as_deref());
        chosen.map(|(_, value)| value.clone()).ok_or_else(|| {
            let names: Vec<String> = choices.iter().map(|(name, _)| format!("\"{name}\"")).collect();
            self.is_not(&format!("one of {}", names.join(", ")))
        })
    }

    /// The value as a type's own `serde` form reads it.
    pub fn decode<T: serde::de::DeserializeOwned>(self) -> Parsed<T> {
        serde_json::from_str(self.0).map_err(|error| Fault::sentence(pickwise_formats::printable(&error.to_string())))
    }

    /// Hands over the items of a list one by one, and stops at the first fault.
    pub fn each(self, take: impl FnMut(Json<'a>) -> Parsed<()>) -> Parsed<()> {
        let mut items = Items { take, fault: None };
        let read = serde_json::Deserializer::from_str(self.0).deserialize_seq(&mut items);
        read.map_err(|_| items.fault.unwrap_or_else(|| self.is_not("a list")))
    }

    /// A whole number, which some writers spell as `3.0`.
    fn whole<T: TryFrom<u64>>(self) -> Option<T> {
        let exact = |number: &f64| number.fract() == 0.0 && (0.0..2f64.powi(53)).contains(number);
        let number = self.0.parse().ok().or_else(|| self.0.parse().ok().filter(exact).map(|number| number as u64));
        number?.try_into().ok()
    }
}

struct Items<F> {
    take: F,
    fault: Option<Fault>,
}

impl<'a, F: FnMut(Json<'a>) -> Parsed<()>> Visitor<'a> for &mut Items<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<(), A::Error> {
        let mut index = 0usize;
        while let Some(item) = list.next_element::<&RawValue>()? {
            if let Err(fault) = (self.take)(Json(item.get())) {
                self.fault = Some(fault.within(&format!("[{index}]")));
                return Err(A::Error::custom("stopped"));
            }
            index += 1;
        }
        Ok(())
    }
}

macro_rules! scalars {
    ($($type:ty: $wanted:literal, |$json:ident| $value:expr;)+) => {$(
        impl Parse<'_> for $type {
            fn parse($json: Json<'_>) -> Parsed<Self> {
                $value.ok_or_else(|| $json.is_not($wanted))
            }
        }
    )+};
}

scalars! {
    f64: "a finite number", |json| json.0.parse().ok().filter(|number: &f64| number.is_finite());
    bool: "true or false", |json| json.0.parse().ok();
    String: "a string", |json| serde_json::from_str(json.0).ok();
    u8: "a whole number from 0 to 255", |json| json.whole();
    u32: "a whole number from 0 to 4294967295", |json| json.whole();
    i32: "a whole number from -2147483648 to 2147483647", |json| {
        f64::parse(json).ok().and_then(|number| Some(number as i32).filter(|&whole| f64::from(whole) == number))
    };
    usize: "a whole number, 0 or more", |json| json.whole::<u64>().map(|count| count.try_into().unwrap_or(usize::MAX));
    u64: "a whole number from 0 to 18446744073709551615, bare or as a decimal string", |json| {
        json.whole().or_else(|| decimal_id(&String::parse(json).ok()?))
    };
}

fn decimal_id(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl<'a> Parse<'a> for Json<'a> {
    fn parse(json: Json<'a>) -> Parsed<Self> {
        Ok(json)
    }
}

/// Only this takes `null`. Elsewhere it is refused, since it is what JavaScript writes for NaN.
impl<'a, T: Parse<'a>> Parse<'a> for Option<T> {
    fn parse(json: Json<'a>) -> Parsed<Self> {
        (json.0 != "null").then(|| T::parse(json)).transpose()
    }
}

impl<'a, T: Parse<'a>> Parse<'a> for Vec<T> {
    fn parse(json: Json<'a>) -> Parsed<Self> {
        let mut items = Vec::new();
        json.each(|item| T::parse(item).map(|item| items.push(item)))?;
        Ok(items)
    }
}

/// An object from ids to values.
impl<'a, T: Parse<'a>> Parse<'a> for HashMap<u64, T> {
    fn parse(json: Json<'a>) -> Parsed<Self> {
        // In order, so that the same document is always refused for the same entry.
        let entries: BTreeMap<String, &RawValue> =
            serde_json::from_str(json.0).map_err(|_| json.is_not("an object"))?;
        let entry = |(key, value): (String, &'a RawValue)| {
            let id = decimal_id(&key)
                .ok_or_else(|| Fault::new(format!("must have ids for keys, not \"{}\"", excerpt(&key))))?;
            Ok((id, T::parse(Json(value.get())).map_err(|fault| fault.within(&key))?))
        };
        entries.into_iter().map(entry).collect()
    }
}

impl<'a, T: Parse<'a> + Copy + Default, const N: usize> Parse<'a> for [T; N] {
    fn parse(json: Json<'a>) -> Parsed<Self> {
        let (mut items, mut count) = ([T::default(); N], 0);
        if json.0.starts_with('[') {
            json.each(|item| {
                if let Some(slot) = items.get_mut(count) {
                    *slot = T::parse(item)?;
                }
                count += 1;
                Ok(())
            })?;
        }
        if count == N { Ok(items) } else { Err(json.is_not(&format!("a list of {N}"))) }
    }
}
