//! Why a call was refused.

use std::fmt;

/// The result of a call that checks its input.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call was refused. A refused call changes nothing.
// In a box, it is passed up by each `?` in one word.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<ErrorKind>);

/// The cause of an [`Error`], for a program to act on.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value is outside what its field allows.
    #[non_exhaustive]
    Invalid {
        /// The name of the field or argument.
        field: &'static str,
        /// What is wrong with it, worded to follow the name.
        cause: String,
    },
    /// A target, a cloud or a mesh already has this id.
    IdTaken(u64),
    /// Nothing of the kind that the call needs has this id.
    UnknownId(u64),
    /// An occluder already has this id.
    OccluderTaken(u64),
    /// No occluder has this id.
    UnknownOccluder(u64),
    /// The settings have no field of this name.
    #[non_exhaustive]
    UnknownSetting {
        /// The name that was given.
        name: String,
        /// The names that there are.
        known: Vec<&'static str>,
    },
    /// The caller's progress function asked for a build to stop.
    Cancelled,
}

impl Error {
    /// An error that reads "`field` `cause`", for adapters that check values of their own.
    #[cold]
    #[inline(never)]
    pub fn invalid(field: &'static str, cause: impl Into<String>) -> Self {
        ErrorKind::Invalid { field, cause: cause.into() }.into()
    }

    /// What went wrong.
    pub fn kind(&self) -> &ErrorKind {
        &self.0
    }
}

impl From<ErrorKind> for Error {
    #[cold]
    #[inline(never)]
    fn from(kind: ErrorKind) -> Self {
        Self(Box::new(kind))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind() {
            ErrorKind::Invalid { field, cause } => write!(f, "`{field}` {cause}"),
            ErrorKind::IdTaken(id) => write!(f, "id {id} is already taken"),
            ErrorKind::UnknownId(id) => write!(f, "id {id} is not in the scene"),
            ErrorKind::OccluderTaken(id) => write!(f, "occluder id {id} is already taken"),
            ErrorKind::UnknownOccluder(id) => write!(f, "occluder {id} is not in the scene"),
            ErrorKind::UnknownSetting { name, known } => {
                write!(f, "unknown field `{name}`, expected one of `{}`", known.join("`, `"))
            }
            ErrorKind::Cancelled => f.write_str("the build was cancelled"),
        }
    }
}

impl std::error::Error for Error {}
