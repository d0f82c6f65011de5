//! Turns a decoding library's panic into an error.

use std::panic::{self, AssertUnwindSafe};

use crate::Result;

/// Runs a library's decoder on `what`. The process's panic hook still sees a panic, and by default prints it.
pub(crate) fn guarded<T>(what: &str, decode: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(fault!(Invalid, "the decoder failed on {what}, which may be damaged")))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_panic_becomes_an_error() {
        let error = super::guarded::<()>("the block", || panic!("index out of range")).unwrap_err();
        assert_eq!(error.cause(), "the decoder failed on the block, which may be damaged");
    }
}
