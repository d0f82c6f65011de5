//! A setting's value, whatever its type.

use std::fmt;

/// A setting's value, whatever its type. It prints as it is written in JSON.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(untagged, expecting = "expected a number, a name, true or false"))]
pub enum Value {
    /// No value for an optional setting, or no limit for one that may be infinite.
    None,
    /// True or false.
    Flag(bool),
    /// A number, whole or not.
    Number(f64),
    /// Text, or the name of a choice.
    Text(String),
    /// Several numbers.
    Vector(Vec<f64>),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("null"),
            Self::Flag(flag) => flag.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Vector(numbers) => write!(f, "{numbers:?}"),
        }
    }
}
