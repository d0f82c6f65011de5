//! The numbers that a setting allows.

use std::fmt;

use crate::check::{self, LARGEST};
use crate::{Error, Result};

/// The numbers that a setting allows. It prints as "from 0 to 4" or "above 0".
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Range {
    /// The lower end. It is -1e50 where any finite number will do.
    pub least: f64,
    /// The upper end. It is 1e50 where any finite number will do, and infinite where infinity means no limit.
    pub most: f64,
    /// Whether the lower end itself is refused.
    pub excludes_least: bool,
    /// Whether the upper end itself is refused.
    pub excludes_most: bool,
}

pub(crate) const FINITE: Range = between(-LARGEST, LARGEST);
pub(crate) const NON_NEGATIVE: Range = at_least(0.0);
/// Above zero, and safe to divide by.
pub(crate) const POSITIVE: Range = NON_NEGATIVE.excluding_least();
/// Zero or more, where infinity stands for no limit.
pub(crate) const LIMIT: Range = NON_NEGATIVE.or_infinite();

/// Both ends are included.
pub(crate) const fn between(least: f64, most: f64) -> Range {
    Range { least, most, excludes_least: false, excludes_most: false }
}

pub(crate) const fn at_least(least: f64) -> Range {
    between(least, LARGEST)
}

impl Range {
    pub(crate) const fn excluding_least(self) -> Self {
        Self { excludes_least: true, ..self }
    }

    pub(crate) const fn excluding_most(self) -> Self {
        Self { excludes_most: true, ..self }
    }

    pub(crate) const fn or_infinite(self) -> Self {
        Self { most: f64::INFINITY, ..self }
    }

    #[inline]
    pub(crate) fn check(self, field: &'static str, value: f64) -> Result<()> {
        let is_above = if self.excludes_least { value - self.least >= 1.0 / LARGEST } else { value >= self.least };
        let is_below = if self.excludes_most { value < self.most } else { value <= self.most };
        if is_above && is_below { Ok(()) } else { self.refuse(field, value) }
    }

    #[cold]
    fn refuse(self, field: &'static str, value: f64) -> Result<()> {
        if self.most == LARGEST {
            check::finite(field, value)?;
        }
        if self.excludes_least && self.least == 0.0 && value > 0.0 && value < self.most {
            check::positive(field, value)?;
        }
        Err(Error::invalid(field, format!("must be {self}, not {value:?}")))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { least, most, .. } = *self;
        match (self.excludes_least, self.excludes_most) {
            _ if least == -LARGEST && most >= LARGEST => f.write_str("any number"),
            (false, _) if most >= LARGEST => write!(f, "{least} or more"),
            (true, _) if most >= LARGEST => write!(f, "above {least}"),
            (false, false) => write!(f, "from {least} to {most}"),
            (false, true) => write!(f, "from {least} to below {most}"),
            (true, false) => write!(f, "above {least} and up to {most}"),
            (true, true) => write!(f, "above {least} and below {most}"),
        }
    }
}
