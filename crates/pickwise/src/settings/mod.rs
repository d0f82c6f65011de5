//! Every setting by its name, for editors and bindings.
//!
//! A setting is declared once, with its doc, default and range. Its check, its JSON and its row in the table of
//! [`Field`]s follow from that, and the command line's help, the TypeScript types and Godot's properties read the table.
//!
//! ```
//! use pickwise::Angle;
//! use pickwise::settings::{ByName, Value};
//!
//! let mut rule = Angle::default();
//! let field = rule.field("max_angle")?;
//! assert_eq!((field.range.to_string(), field.default()), ("from 0 to 180".into(), Some(Value::Number(10.0))));
//!
//! rule.set("max_angle", Value::Number(20.0))?;
//! assert_eq!(rule.max_angle, 20.0);
//! # Ok::<(), pickwise::Error>(())
//! ```

#[macro_use]
mod declare;
mod field;
pub(crate) mod range;
mod types;
mod value;

pub use field::{ByName, Field, Kind};
pub use range::Range;
pub(crate) use types::Setting;
#[cfg(feature = "serde")]
pub(crate) use types::deserialize;
pub use value::Value;
