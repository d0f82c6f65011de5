//! The table of a struct's settings.

use std::fmt;

use super::{Range, Setting, Value};
use crate::{Error, ErrorKind, Result};

/// Settings that can be listed, read and written by name.
pub trait ByName {
    /// Each field's name, doc, kind, range and default.
    fn fields(&self) -> &'static [Field];

    /// A field's value. None if there is no such field, or it is a [`Kind::Nested`].
    fn get(&self, name: &str) -> Option<Value>;

    /// Changes a field. It refuses an unknown name and a value of another kind, and leaves the range to `check`.
    fn set(&mut self, name: &str, value: Value) -> Result<()>;

    /// The field of this name, or an error that lists the fields.
    fn field(&self, name: &str) -> Result<&'static Field> {
        let fields = self.fields();
        fields.iter().find(|field| field.name == name).ok_or_else(|| {
            let known = fields.iter().map(|field| field.name).collect();
            ErrorKind::UnknownSetting { name: name.into(), known }.into()
        })
    }
}

/// One setting.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// Its name in Rust, JSON and C.
    pub name: &'static str,
    /// What it means, on one line.
    pub doc: &'static str,
    /// What its values are.
    pub kind: Kind,
    /// Whether it may be [`Value::None`].
    pub optional: bool,
    /// The numbers that it allows, if it holds numbers.
    pub range: Range,
    default: fn() -> Option<Value>,
}

/// What a setting's values are. It prints as what it wants: "a number".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// True or false.
    Flag,
    /// Any number.
    Number,
    /// A count or a mask, of 32 bits.
    Whole,
    /// One of these names.
    Choice(&'static [&'static str]),
    /// Any text.
    Text,
    /// This many numbers.
    Vector(usize),
    /// A type of this name, such as `Rule`, or a list of them. It has no [`Value`].
    Nested(&'static str),
}

impl Field {
    pub(crate) const fn new<T: Setting>(
        name: &'static str,
        doc: &'static str,
        range: Range,
        default: fn() -> Option<Value>,
    ) -> Self {
        Self { name, doc: doc.trim_ascii(), kind: T::KIND, optional: T::OPTIONAL, range, default }
    }

    /// Its value unless it is given. None for a [`Kind::Nested`].
    pub fn default(&self) -> Option<Value> {
        (self.default)()
    }

    pub(crate) fn convert<T: Setting>(&self, value: &Value) -> Result<T> {
        let no_limit = *value == Value::None && !self.optional && self.range.most == f64::INFINITY;
        let converted = T::from_value(if no_limit { &Value::Number(f64::INFINITY) } else { value });
        converted.ok_or_else(|| Error::invalid(self.name, format!("must be {}, not {value}", self.kind)))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => f.write_str("true or false"),
            Self::Number => f.write_str("a number"),
            Self::Whole => write!(f, "a whole number from 0 to {}", u32::MAX),
            Self::Choice(names) => write!(f, "one of \"{}\"", names.join("\", \"")),
            Self::Text => f.write_str("a string"),
            Self::Vector(length) => write!(f, "a list of {length} numbers"),
            Self::Nested(name) => write!(f, "a `{name}`"),
        }
    }
}
