//! Why a file was refused.

use std::path::{Path, PathBuf};
use std::{fmt, io};

/// The result of reading a file.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The sort of trouble that an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The system could not open or read the file.
    Io,
    /// The file is cut, contradicts itself or breaks its format's rules.
    Invalid,
    /// The file is of a kind that has to be converted first.
    Unsupported,
    /// A text file can be read in more than one way; naming its columns settles it.
    Ambiguous,
    /// The file passes one of the documented limits.
    Limit,
    /// The caller's progress function asked to stop.
    Cancelled,
}

/// Why a file was refused. It prints as `FILE: CAUSE` or `FILE, line N: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    file: PathBuf,
    line: Option<u64>,
    cause: String,
}

impl Error {
    /// An error about `file`.
    pub fn new(kind: ErrorKind, file: impl Into<PathBuf>, cause: impl Into<String>) -> Self {
        Self { kind, file: file.into(), line: None, cause: cause.into() }
    }

    /// The same error, placed on a line counted from 1.
    #[must_use]
    pub fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    /// The sort of trouble.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The file's path, or the name given to bytes in memory.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// The line at fault, counted from 1, in a format made of lines.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// What is wrong, without the file's name.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Readers say what is wrong; the entry points add the file's name.
impl Error {
    #[cold]
    pub(crate) fn unnamed(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self::new(kind, PathBuf::new(), cause)
    }

    /// The error for a failed read. [`Self::in_file`] adds the name.
    #[cold]
    pub fn from_io(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::unnamed(ErrorKind::Invalid, "the file is cut short"),
            io::ErrorKind::InvalidData => Self::unnamed(ErrorKind::Invalid, error.to_string()),
            io::ErrorKind::NotFound => Self::unnamed(ErrorKind::Io, "there is no such file"),
            _ => Self::unnamed(ErrorKind::Io, format!("cannot be read: {error}")),
        }
    }

    /// The same error, about `file`.
    #[must_use]
    pub fn in_file(self, file: &Path) -> Self {
        Self { file: file.into(), ..self }
    }
}

/// An error of the given kind with a formatted cause, still without its file's name.
macro_rules! fault {
    ($kind:ident, $($cause:tt)+) => {
        $crate::Error::unnamed($crate::ErrorKind::$kind, format!($($cause)+))
    };
}

/// Returns a [`fault!`].
macro_rules! refuse {
    ($($fault:tt)+) => {
        return Err(fault!($($fault)+))
    };
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {}", self.file.display(), self.cause),
            None => write!(f, "{}: {}", self.file.display(), self.cause),
        }
    }
}

impl std::error::Error for Error {}
