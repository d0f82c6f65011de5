//! Prefetches and large buffers.
//!
//! This file holds the crate's `unsafe` hints. Neither can change what the program reads or writes.

use crate::{Error, Result};

/// An array whose pages are not yet touched. Running out of memory is an error, not the end of the program.
pub(crate) fn zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>> {
    let values = bytemuck::try_zeroed_vec(len).map_err(|()| out_of_memory(len))?;
    prefer_large_pages(&values);
    Ok(values)
}

pub(crate) fn out_of_memory(points: usize) -> Error {
    Error::invalid("points", format!("are too many: indexing {points} is past the limit of the memory"))
}

/// Starts to load `value` into the cache, so that several misses overlap.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        let line = std::ptr::from_ref(value).cast::<i8>().wrapping_add(offset);
        // SAFETY: every x86-64 processor has the instruction, and it never faults.
        #[allow(unsafe_code)]
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(line);
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}

/// Asks Linux to back a long array with large pages, which spares a build most of its page faults and a pick most
/// of its address lookups. It pays when the array has not been written yet.
fn prefer_large_pages<T>(values: &[T]) {
    #[cfg(all(target_os = "linux", not(miri)))]
    {
        const PAGE: usize = 2 << 20;
        let start = values.as_ptr().cast::<u8>();
        let skip = start.align_offset(PAGE);
        let length = size_of_val(values).saturating_sub(skip) / PAGE * PAGE;
        if length > 0 {
            // SAFETY: the range lies inside `values`, and this advice leaves its contents as they are.
            #[allow(unsafe_code)]
            unsafe {
                libc::madvise(start.wrapping_add(skip).cast_mut().cast(), length, libc::MADV_HUGEPAGE);
            }
        }
    }
    #[cfg(not(all(target_os = "linux", not(miri))))]
    let _ = values;
}
