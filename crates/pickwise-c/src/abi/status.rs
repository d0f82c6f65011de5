//! Status codes, their messages, and the wall that stops a panic.

use std::cell::Cell;
use std::ffi::c_char;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pickwise::{Error, ErrorKind};

/// How a call went. After anything but `PW_STATUS_OK`, `pw_last_error` has the reason.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PwStatus {
    /// It worked.
    Ok = 0,
    /// A value is outside what its field allows.
    Invalid = 1,
    /// A pointer that is needed is NULL.
    Null = 2,
    /// The list is longer than the array. The array holds its first items, and the count is that of all.
    ShortBuffer = 3,
    /// Something already has this id.
    IdTaken = 4,
    /// Nothing of the kind that the call needs has this id.
    UnknownId = 5,
    /// The progress callback stopped the build.
    Cancelled = 6,
    /// Another call is using the handle, on another thread or further up this one.
    Busy = 7,
    /// A fault in the library. A handle that was being changed can now only be freed.
    Panic = 8,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

/// A status and its message. In a box, it is passed up by each `?` in one word.
#[derive(Debug)]
pub(crate) struct Fault(Box<(PwStatus, String)>);

impl Fault {
    fn of(status: PwStatus, message: String) -> Self {
        Self(Box::new((status, message)))
    }

    pub fn status(&self) -> PwStatus {
        self.0.0
    }

    #[cold]
    pub fn new(status: PwStatus, name: &str, cause: &str) -> Self {
        Self::of(status, format!("`{name}` {cause}"))
    }

    #[cold]
    pub fn invalid(name: &str, cause: &str) -> Self {
        Self::new(PwStatus::Invalid, name, cause)
    }
}

impl From<Error> for Fault {
    #[cold]
    #[allow(clippy::wildcard_enum_match_arm)]
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::IdTaken(_) | ErrorKind::OccluderTaken(_) => PwStatus::IdTaken,
            ErrorKind::UnknownId(_) | ErrorKind::UnknownOccluder(_) => PwStatus::UnknownId,
            ErrorKind::Cancelled => PwStatus::Cancelled,
            _ => PwStatus::Invalid,
        };
        Self::of(status, error.to_string())
    }
}

impl From<ErrorKind> for Fault {
    #[cold]
    fn from(kind: ErrorKind) -> Self {
        Error::from(kind).into()
    }
}

const ROOM: usize = 512;

thread_local! {
    // An array needs no destructor, which would tie the library to each of the host's threads.
    static MESSAGE: Cell<[u8; ROOM]> = const { Cell::new([0; ROOM]) };
}

/// Why this thread's last failed call failed, in UTF-8. Never NULL. The next failure on the thread overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn pw_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> PwStatus {
    report(catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref::<String>().map(String::as_str));
        Err(Fault::of(PwStatus::Panic, format!("a fault in pickwise: {}", text.unwrap_or("no message"))))
    }))
}

fn report(result: Result) -> PwStatus {
    let Err(fault) = result else { return PwStatus::Ok };
    let (status, message) = *fault.0;
    let length = message.floor_char_boundary(ROOM - 1);
    let mut bytes = [0; ROOM];
    bytes[..length].copy_from_slice(&message.as_bytes()[..length]);
    MESSAGE.set(bytes);
    status
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn message() -> String {
        unsafe { CStr::from_ptr(pw_last_error()) }.to_str().unwrap().to_owned()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("out of {}", "order")), PwStatus::Panic);
        assert_eq!(message(), "a fault in pickwise: out of order");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        guard(|| Err(Fault::of(PwStatus::Invalid, "é".repeat(400))));
        assert_eq!(message(), "é".repeat(255));
    }
}
