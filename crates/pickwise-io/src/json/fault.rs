//! What is wrong with a document, and where in it.

use std::fmt;

pub(crate) type Parsed<T> = Result<T, Fault>;

/// It prints as "`targets[3].radius` must be 0 or more". The path grows as the fault is handed up.
#[derive(Debug)]
pub(crate) struct Fault {
    path: String,
    cause: String,
    /// Whether the cause is a sentence of its own, and not worded to follow a field's name.
    whole: bool,
}

impl Fault {
    /// A fault of the value in hand, worded to follow its name.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { path: String::new(), cause: cause.into(), whole: false }
    }

    /// A fault of one of its fields.
    pub fn of(field: &str, cause: impl Into<String>) -> Self {
        Self::new(cause).within(field)
    }

    pub fn sentence(cause: impl fmt::Display) -> Self {
        Self { whole: true, ..Self::new(cause.to_string()) }
    }

    /// The same fault, seen from one level up. `step` is a field's name or an `[index]`.
    pub fn within(self, step: &str) -> Self {
        let dot = if self.path.is_empty() || self.path.starts_with('[') { "" } else { "." };
        Self { path: format!("{step}{dot}{}", self.path), ..self }
    }

    /// The same fault, where the library has another name for the field than JSON has.
    pub fn renamed(self, theirs: &str, ours: &str) -> Self {
        if self.path == theirs { Self { path: ours.into(), ..self } } else { self }
    }

    /// Gives a fault of the document itself its subject, such as "a query".
    pub fn in_document(self, subject: &str) -> Self {
        if self.path.is_empty() && !self.whole { Self::sentence(format!("{subject} {}", self.cause)) } else { self }
    }
}

impl From<pickwise::Error> for Fault {
    fn from(error: pickwise::Error) -> Self {
        match error.kind() {
            pickwise::ErrorKind::Invalid { field, cause, .. } => Self::of(field, cause),
            _ => Self::sentence(error),
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.path.as_str(), self.whole) {
            ("", _) => f.write_str(&self.cause),
            (path, true) => write!(f, "`{path}`: {}", self.cause),
            (path, false) => write!(f, "`{path}` {}", self.cause),
        }
    }
}

/// The start of a user's text, safe to quote in a message.
pub(super) fn excerpt(text: &str) -> String {
    let end = text.char_indices().nth(60).map_or(text.len(), |(end, _)| end);
    pickwise_formats::printable(&text[..end]) + if end < text.len() { "…" } else { "" }
}
