//! The values that a record holds beside its position.

use std::fmt;

use serde::Serialize;

/// One value of a record. It serialises as the bare number, string or array.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// A whole number.
    Integer(i64),
    /// Any other number.
    Number(f64),
    /// Text as the file has it, control characters and markup included.
    Text(String),
    /// Several values under one name, such as a colour's red, green and blue.
    List(Vec<Value>),
}

impl Value {
    /// A list, unless there is just one value.
    pub(crate) fn several(values: impl IntoIterator<Item = Value>) -> Self {
        match <[Value; 1]>::try_from(Vec::from_iter(values)) {
            Ok([only]) => only,
            Err(values) => Self::List(values),
        }
    }
}

/// Control characters are escaped, so that a file cannot steer a terminal.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Number(value) if *value == 0.0 || (1e-6..1e16).contains(&value.abs()) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value:e}"),
            Self::Text(text) => f.write_str(&printable(text)),
            Self::List(values) => values
                .iter()
                .enumerate()
                .try_for_each(|(i, value)| write!(f, "{}{value}", if i > 0 { " " } else { "" })),
        }
    }
}

/// A named value of a record. It prints as `NAME: VALUE`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Field {
    /// The name that the file or its format gives it.
    pub name: String,
    /// What the record holds there.
    pub value: Value,
}

impl Field {
    pub(crate) fn new(name: impl Into<String>, value: Value) -> Self {
        Self { name: name.into(), value }
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", printable(&self.name), self.value)
    }
}

/// The text with its control characters escaped, so that it is safe to put in a message.
pub fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}
