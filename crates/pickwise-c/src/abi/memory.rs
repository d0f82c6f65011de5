//! The caller's values and arrays. Null, misaligned and oversized ones are refused.

use super::status::{Fault, PwStatus, Result};

#[inline]
pub(super) fn check<T>(name: &str, pointer: *const T) -> Result {
    check_address(name, pointer.addr(), align_of::<T>())
}

fn check_address(name: &str, address: usize, alignment: usize) -> Result {
    if address == 0 {
        return Err(Fault::new(PwStatus::Null, name, "must not be null"));
    }
    if address & (alignment - 1) != 0 {
        return Err(Fault::invalid(name, &format!("must be aligned to {alignment} bytes")));
    }
    Ok(())
}

/// The bytes of `count` items, unless no array can be that long, as when a negative count was cast.
pub(crate) fn bytes_of(name: &str, count: usize, each: usize) -> Result<usize> {
    let bytes = count.checked_mul(each).filter(|&bytes| isize::try_from(bytes).is_ok());
    bytes.ok_or_else(|| Fault::invalid(name, &format!("cannot hold {count} items")))
}

#[inline]
fn check_array<T>(name: &str, items: *const T, count: usize) -> Result {
    bytes_of(name, count, size_of::<T>())?;
    if count == 0 { Ok(()) } else { check(name, items) }
}

#[inline]
pub(crate) unsafe fn read<T: Copy>(name: &str, pointer: *const T) -> Result<T> {
    check(name, pointer).map(|()| pointer.read())
}

#[inline]
pub(crate) unsafe fn slice<'a, T>(name: &str, items: *const T, count: usize) -> Result<&'a [T]> {
    check_array(name, items, count)?;
    Ok(if count == 0 { &[] } else { std::slice::from_raw_parts(items, count) })
}

pub(crate) unsafe fn text<'a>(name: &str, bytes: *const std::ffi::c_char, length: usize) -> Result<&'a str> {
    str::from_utf8(slice(name, bytes.cast(), length)?).map_err(|_| Fault::invalid(name, "must be UTF-8"))
}

/// A place for a result. It is checked before the work, so that a bad one leaves everything as it was.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    #[inline]
    pub unsafe fn new(name: &str, pointer: *mut T) -> Result<Self> {
        check(name, pointer).map(|()| Self(pointer))
    }

    #[inline]
    pub unsafe fn optional(name: &str, pointer: *mut T) -> Result<Self> {
        if pointer.is_null() { Ok(Self(pointer)) } else { Self::new(name, pointer) }
    }

    pub fn put(self, value: impl Into<T>) -> Result {
        if !self.0.is_null() {
            // SAFETY: the constructor's caller vouched for the pointer.
            unsafe { self.0.write(value.into()) };
        }
        Ok(())
    }
}

/// The caller's array, and the place for the length of the list.
pub(crate) struct List<T> {
    name: &'static str,
    items: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T> List<T> {
    #[inline]
    pub unsafe fn new(name: &'static str, items: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        check_array(name, items, capacity)?;
        Ok(Self { name, items, capacity, count: Out::new("count", count)? })
    }

    /// An array whose length the caller knows already.
    #[inline]
    pub unsafe fn exact(name: &'static str, items: *mut T, capacity: usize) -> Result<Self> {
        check_array(name, items, capacity)?;
        Ok(Self { name, items, capacity, count: Out(std::ptr::null_mut()) })
    }

    pub fn fill(self, values: impl IntoIterator<Item = impl Into<T>>) -> Result {
        let total = self.write(values);
        self.finish(total)
    }

    /// Writes what fits, and counts all.
    pub fn write(&self, values: impl IntoIterator<Item = impl Into<T>>) -> usize {
        let mut total = 0;
        for value in values {
            if total < self.capacity {
                // SAFETY: the constructor's caller vouched for `capacity` items.
                unsafe { self.items.add(total).write(value.into()) };
            }
            total += 1;
        }
        total
    }

    pub fn finish(self, total: usize) -> Result {
        self.count.put(total)?;
        if total > self.capacity { Err(short(self.name, self.capacity, total)) } else { Ok(()) }
    }
}

#[cold]
fn short(name: &str, capacity: usize, total: usize) -> Fault {
    Fault::new(PwStatus::ShortBuffer, name, &format!("has room for {capacity} items, but there are {total}"))
}
