//! What follows from the list of rules: conversions, the check, settings by name, and JSON.

use super::Rule;
use crate::{Error, Result};

/// Declares [`Rule`], from each variant's settings and its `kind` in JSON.
macro_rules! rules {
    (
        $(#[$attribute:meta])*
        pub enum Rule {
            $(#[doc = $doc:literal] $variant:ident($settings:ident) = $kind:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(tag = "kind"))]
        #[non_exhaustive]
        pub enum Rule {
            $(
                #[doc = $doc]
                #[cfg_attr(feature = "serde", serde(rename = $kind))]
                $variant($settings),
            )+
        }

        impl Rule {
            /// The name of each kind of rule.
            pub const KINDS: &'static [&'static str] = &[$($kind),+];

            /// Each kind of rule with its defaults.
            pub fn all() -> impl Iterator<Item = Self> {
                [$(Self::$variant($settings::default())),+].into_iter()
            }

            /// The name of its kind, such as `angle`.
            pub fn kind(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $kind,)+
                }
            }

            /// What its kind is for, in a line.
            pub fn summary(&self) -> &'static str {
                match self {
                    $(Self::$variant(_) => $doc.trim_ascii(),)+
                }
            }

            /// Refuses settings that are out of range, as a pick with them would.
            pub fn check(&self) -> $crate::Result<()> {
                match self {
                    $(Self::$variant(rule) => rule.check(),)+
                }
            }
        }

        impl $crate::settings::ByName for Rule {
            fn fields(&self) -> &'static [$crate::settings::Field] {
                match self {
                    $(Self::$variant(_) => $settings::FIELDS,)+
                }
            }

            fn get(&self, name: &str) -> Option<$crate::settings::Value> {
                match self {
                    $(Self::$variant(rule) => rule.get(name),)+
                }
            }

            fn set(&mut self, name: &str, value: $crate::settings::Value) -> $crate::Result<()> {
                match self {
                    $(Self::$variant(rule) => rule.set(name, value),)+
                }
            }
        }

        $(
            impl From<$settings> for Rule {
                fn from(rule: $settings) -> Self {
                    Self::$variant(rule)
                }
            }

            impl From<&$settings> for Rule {
                fn from(rule: &$settings) -> Self {
                    Self::$variant(*rule)
                }
            }
        )+
    };
}

nested!(Rule);

impl Rule {
    /// The rule of this kind, with its defaults.
    pub fn of_kind(kind: &str) -> Result<Self> {
        let unknown = || format!("must be {}, not {kind:?}", crate::settings::Kind::Choice(Self::KINDS));
        Self::all().find(|rule| rule.kind() == kind).ok_or_else(|| Error::invalid("kind", unknown()))
    }
}

/// By name rather than derived: serde's own reader of a tagged enum cannot say which field is at fault.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Rule {
    fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        use std::collections::BTreeMap;

        use serde::de::{Error, MapAccess, Visitor};

        use crate::settings::{ByName, Value};

        struct RuleVisitor;

        impl<'de> Visitor<'de> for RuleVisitor {
            type Value = Rule;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an object with a `kind`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Rule, A::Error> {
                let mut given = BTreeMap::new();
                while let Some((name, value)) = fields.next_entry::<String, Value>()? {
                    if given.insert(name.clone(), value).is_some() {
                        return Err(Error::custom(format!("duplicate field `{name}`")));
                    }
                }
                let kind = match given.remove("kind").ok_or(A::Error::missing_field("kind"))? {
                    Value::Text(kind) => kind,
                    other => other.to_string(),
                };
                let mut rule = Rule::of_kind(&kind).map_err(A::Error::custom)?;
                given.into_iter().try_for_each(|(name, value)| rule.set(&name, value)).map_err(A::Error::custom)?;
                Ok(rule)
            }
        }
        source.deserialize_map(RuleVisitor)
    }
}
