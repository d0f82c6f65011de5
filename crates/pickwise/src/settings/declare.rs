//! The macros that declare settings.

/// Declares a settings struct: public fields, their defaults, a builder method named after each field, `check`, the
/// table `FIELDS`, and [`ByName`](super::ByName).
///
/// ```text
/// settings! {
///     /// What it is for.
///     pub struct Example {
///         /// What it means, and its unit.
///         max_angle: f64 = 10.0 => between(0.0, 180.0),
///         /// With no range, a number need only be finite.
///         eye: [f64; 3] as Into = [0.0; 3],
///     }
///     and Self::check_together;
/// }
/// ```
///
/// The ranges are those of `range.rs`. The last line is optional, and names a check that spans fields. A field's type
/// implements `Setting`: see `types.rs`, `choices!` and `nested!`. The method of a field marked `as Into` takes whatever
/// converts, such as an engine's own vector.
///
/// The struct is `#[non_exhaustive]`, so that a later release can add a field. Values are checked where they are used,
/// which keeps the builder methods free of `Result`.
macro_rules! settings {
    (@argument $type:ty) => { $type };
    (@argument $type:ty, $into:ident) => { impl $into<$type> };
    (@range) => { $crate::settings::range::FINITE };
    (@range $range:expr) => { const { #[allow(unused_imports)] use $crate::settings::range::*; $range } };
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[doc = $doc:literal])+ $field:ident: $type:ty $(as $into:ident)? = $default:expr $(=> $range:expr)?,)+
        }
        $(and $also:expr;)?
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[doc = $doc])+
                #[cfg_attr(feature = "serde", serde(deserialize_with = "crate::settings::deserialize"))]
                pub $field: $type,
            )+
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)+ }
            }
        }

        impl $name {
            /// Each field's name, doc, kind, range and default.
            pub const FIELDS: &'static [$crate::settings::Field] = &[$(
                $crate::settings::Field::new::<$type>(
                    stringify!($field),
                    concat!($($doc),+),
                    settings!(@range $($range)?),
                    || $crate::settings::Setting::to_value(&Self::default().$field),
                ),
            )+];

            /// Refuses values that are out of range, as whatever is given them would.
            #[inline]
            pub fn check(&self) -> $crate::Result<()> {
                $($crate::settings::Setting::check(&self.$field, stringify!($field), settings!(@range $($range)?))?;)+
                $($also(self)?;)?
                Ok(())
            }

            $(
                $(#[doc = $doc])+
                #[must_use]
                pub fn $field(mut self, $field: settings!(@argument $type $(, $into)?)) -> Self {
                    self.$field = $($into::into)?($field);
                    self
                }
            )+
        }

        impl $crate::settings::ByName for $name {
            fn fields(&self) -> &'static [$crate::settings::Field] {
                Self::FIELDS
            }

            fn get(&self, name: &str) -> Option<$crate::settings::Value> {
                match name {
                    $(stringify!($field) => $crate::settings::Setting::to_value(&self.$field),)+
                    _ => None,
                }
            }

            fn set(&mut self, name: &str, value: $crate::settings::Value) -> $crate::Result<()> {
                let field = self.field(name)?;
                $(if name == stringify!($field) {
                    self.$field = field.convert(&value)?;
                })+
                Ok(())
            }
        }

        nested!($name);
    };
}

/// Lets a type that has a `check` of its own be a field of some settings.
macro_rules! nested {
    ($name:ident) => {
        impl $crate::settings::Setting for $name {
            const KIND: $crate::settings::Kind = $crate::settings::Kind::Nested(stringify!($name));

            fn check(&self, _: &'static str, _: $crate::settings::Range) -> $crate::Result<()> {
                $name::check(self)
            }
        }
    };
}

/// Declares an enum of plain choices, each with its name in every language, and perhaps a second spelling after `|`.
macro_rules! choices {
    (
        $(#[$attribute:meta])*
        pub enum $name:ident {
            $($(#[$variant_attribute:meta])* $variant:ident = $word:literal $(| $alias:literal)?,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum $name {
            $(
                $(#[$variant_attribute])*
                #[cfg_attr(feature = "serde", serde(rename = $word $(, alias = $alias)?))]
                $variant,
            )+
        }

        impl $name {
            /// Every value.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// Its name in JSON and in the bindings.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }

            /// The value that has this name.
            pub fn from_name(name: &str) -> Option<Self> {
                match name {
                    $($word $(| $alias)? => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }

        impl $crate::settings::Setting for $name {
            const KIND: $crate::settings::Kind = $crate::settings::Kind::Choice(&[$($word),+]);

            fn to_value(&self) -> Option<$crate::settings::Value> {
                Some($crate::settings::Value::Text(self.name().into()))
            }

            fn from_value(value: &$crate::settings::Value) -> Option<Self> {
                if let $crate::settings::Value::Text(name) = value { Self::from_name(name) } else { None }
            }
        }
    };
}
