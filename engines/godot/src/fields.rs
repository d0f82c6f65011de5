//! The dictionaries in which GDScript hands over settings and queries, and gets answers back.

use godot::prelude::*;
use pickwise::settings::{ByName, Kind, Value};
use pickwise::{Error, Result};

use crate::convert::from_vector3;

/// A dictionary of these keys and values.
macro_rules! record {
    ($($key:literal: $value:expr),* $(,)?) => {{
        let mut record = VarDictionary::new();
        $(record.set(&$key.to_variant(), &$value.to_variant());)*
        record
    }};
}

pub(crate) use record;

/// An array of these values.
pub fn list<T: ToGodot>(values: impl IntoIterator<Item = T>) -> VarArray {
    values.into_iter().map(|value| value.to_variant()).collect()
}

/// A value as the type that is wanted, or an error that names it.
pub fn read<T: FromGodot>(name: &'static str, value: &Variant) -> Result<T> {
    value.try_to().map_err(|_| Error::invalid(name, format!("cannot be {value}")))
}

/// Reads a dictionary, with errors that name the key.
pub struct Fields(pub VarDictionary);

impl Fields {
    pub fn optional<T: FromGodot>(&self, key: &'static str) -> Result<Option<T>> {
        self.0.get(&key.to_variant()).map(|value| read(key, &value)).transpose()
    }

    pub fn get<T: FromGodot>(&self, key: &'static str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| Error::invalid(key, "must be given"))
    }

    pub fn vector(&self, key: &'static str) -> Result<[f64; 3]> {
        self.get(key).map(from_vector3)
    }

    /// A limit, which the inspector turns off with 0.
    pub fn limit(&self, key: &'static str) -> Result<Option<f64>> {
        Ok(self.optional(key)?.filter(|&limit| limit != 0.0))
    }

    /// A mask of 32 layers. GDScript's `~0` has 64 bits, and means all of them.
    pub fn mask(&self, key: &'static str) -> Result<u32> {
        self.get::<i64>(key).map(|mask| mask as u32)
    }

    /// The option that a GDScript enum stands for.
    pub fn choice<T: Copy>(&self, key: &'static str, options: &[T]) -> Result<T> {
        let place = self.get::<i64>(key)?;
        let option = usize::try_from(place).ok().and_then(|place| options.get(place));
        option.copied().ok_or_else(|| Error::invalid(key, format!("must be below {}, not {place}", options.len())))
    }

    /// The settings, with each field that the node has a property for.
    pub fn over<S: ByName>(&self, mut settings: S) -> Result<S> {
        for field in settings.fields() {
            let key = property(field.name);
            if self.optional::<Variant>(key)?.is_none() {
                continue;
            }
            let value = match field.kind {
                Kind::Flag => Value::Flag(self.get(key)?),
                Kind::Number => Value::Number(self.get(key)?),
                Kind::Whole if key == "layers" => Value::Number(self.mask(key)?.into()),
                Kind::Whole => Value::Number(self.get::<i64>(key)? as f64),
                Kind::Choice(names) => Value::Text(self.choice(key, names)?.into()),
                Kind::Text | Kind::Vector(_) | Kind::Nested(_) => continue,
            };
            // The inspector has no empty number, so 0 stands for none.
            settings
                .set(field.name, if field.optional && value == Value::Number(0.0) { Value::None } else { value })?;
        }
        Ok(settings)
    }
}

/// The property for a setting: its own name, unless GDScript has a function of that name.
fn property(setting: &'static str) -> &'static str {
    match setting {
        "wrap" => "wrap_scan",
        "range" => "max_range",
        same => same,
    }
}
