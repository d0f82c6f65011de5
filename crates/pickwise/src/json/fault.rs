//! What is wrong with a document, and where in it.

use std::fmt;

use serde_path_to_error::{Path, Segment};

use crate::{Error, ErrorKind};

/// Why JSON was refused. It prints as "`targets[3].radius` must be 0 or more", and its path grows as it is handed up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    path: String,
    cause: String,
    /// Whether the cause is a sentence of its own, and not worded to follow a field's name.
    is_sentence: bool,
}

impl Fault {
    /// A fault of the value in hand, worded to follow its name.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: String::new(), cause: cause.into(), is_sentence: false }
    }

    /// A fault of one of its fields.
    pub fn of(field: &str, cause: impl Into<String>) -> Self {
        Self::new(cause).within(field)
    }

    /// A fault whose cause is a sentence of its own.
    pub fn sentence(cause: impl fmt::Display) -> Self {
        Self { is_sentence: true, ..Self::new(cause.to_string()) }
    }

    /// The same fault, seen from one level up. `step` is a field's name or an `[index]`.
    #[must_use]
    pub fn within(self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: format!("{step}{dot}{}", self.path), ..self }
    }

    /// The same fault, where the library has another name for the field than JSON has.
    #[must_use]
    pub fn renamed(self, theirs: &str, ours: &str) -> Self {
        if self.path == theirs { Self { path: ours.into(), ..self } } else { self }
    }

    /// Gives a fault of the document itself its subject, such as "a query".
    #[must_use]
    pub fn in_document(self, subject: &str) -> Self {
        let has_subject = self.is_sentence || !self.path.is_empty();
        if has_subject { self } else { Self::sentence(format!("{subject} {}", self.cause)) }
    }

    pub(super) fn at(self, path: &Path) -> Self {
        let known = path.iter().filter(|step| !matches!(step, Segment::Unknown));
        known.rev().fold(self, |fault, step| fault.within(&step.to_string()))
    }

    /// The cause, worded to follow the field's name, if the fault is this field's.
    pub(super) fn field_cause(&self, field: &str) -> Option<String> {
        (self.path == field && !self.is_sentence).then(|| self.cause.clone())
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Invalid { field, cause } => Self::of(field, cause),
            _ => Self::sentence(error),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (path, cause) = (excerpt(&self.path), excerpt(&self.cause));
        match (path.is_empty(), self.is_sentence) {
            (true, _) => f.write_str(&cause),
            (false, true) => write!(f, "`{path}`: {cause}"),
            (false, false) => write!(f, "`{path}` {cause}"),
        }
    }
}

impl std::error::Error for Fault {}

/// Text that may quote the user's own, made safe to print: short, and with no control characters.
fn excerpt(text: &str) -> String {
    let (head, tail) = (text.floor_char_boundary(200), text.ceil_char_boundary(text.len().saturating_sub(600)));
    let short = if head < tail { format!("{}…{}", &text[..head], &text[tail..]) } else { text.into() };
    short.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.into() }).collect()
}
