//! Structs that get their defaults from an `_init` function. Each starts with its size, which shows that it did.

use super::memory::{check, slice};
use super::status::{Fault, Result};

/// A struct that starts with its size as a `u32`.
///
/// # Safety
///
/// It is `#[repr(C)]`, and any bytes are a valid value.
pub(crate) unsafe trait HasSize: Copy {
    const SIZE: u32 = size_of::<Self>() as u32;
}

fn check_size(name: &str, size: usize, ours: u32) -> Result {
    if size == ours as usize {
        return Ok(());
    }
    let cause =
        format!("has a `struct_size` of {size}, not {ours}: start from its defaults, with this library's header");
    Err(Fault::invalid(name, &cause))
}

/// Writes `value` to the caller's struct, whose `sizeof` is `size`.
pub(crate) unsafe fn init<T: HasSize>(name: &str, out: *mut T, size: usize, value: T) -> Result {
    check(name, out)?;
    check_size(name, size, T::SIZE)?;
    out.write(value);
    Ok(())
}

#[inline]
pub(crate) unsafe fn load<T: HasSize>(name: &str, given: *const T) -> Result<T> {
    check(name, given)?;
    check_size(name, given.cast::<u32>().read() as usize, T::SIZE)?;
    Ok(given.read())
}

pub(crate) unsafe fn load_all<T: HasSize>(name: &str, first: *const T, count: usize) -> Result<Vec<T>> {
    slice(name, first, count)?.iter().map(|item| load(name, item)).collect()
}
