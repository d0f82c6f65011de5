//! Which library this is.

use std::ffi::c_char;

/// The revision of this header. A program links only with a library of the same revision.
pub const PW_ABI_VERSION: u32 = 2;

/// The `PW_ABI_VERSION` that the library was built with.
#[unsafe(no_mangle)]
pub extern "C" fn pw_abi_version() -> u32 {
    PW_ABI_VERSION
}

/// The release, such as "0.2.0".
#[unsafe(no_mangle)]
pub extern "C" fn pw_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
