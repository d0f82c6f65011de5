//! An array that is either its own, or part of bytes that many share, such as a mapped file.

use std::ops::{Deref, Range};
use std::ptr::NonNull;
use std::sync::Arc;

use bytemuck::Pod;

/// Bytes that live as long as any array in them.
pub(crate) type SharedBytes = Arc<dyn AsRef<[u8]> + Send + Sync + std::panic::RefUnwindSafe>;

#[derive(Clone)]
pub(crate) struct Buffer<T> {
    /// Empty where the values are shared.
    own: Vec<T>,
    /// The values, found once since a query reads them too often to ask their owner each time.
    shared: Option<(NonNull<[T]>, SharedBytes)>,
}

// SAFETY: the pointer stands for a `&[T]` into bytes that are `Send` and `Sync`.
#[allow(unsafe_code)]
unsafe impl<T: Send + Sync> Send for Buffer<T> {}
// SAFETY: as above.
#[allow(unsafe_code)]
unsafe impl<T: Send + Sync> Sync for Buffer<T> {}

impl<T> Buffer<T> {
    /// The values in a range of `bytes`. None if the range is out of bounds, or not aligned for `T`.
    pub(crate) fn within(bytes: &SharedBytes, range: Range<usize>) -> Option<Self>
    where
        T: Pod,
    {
        let values: &[T] = bytemuck::try_cast_slice((**bytes).as_ref().get(range)?).ok()?;
        Some(Self { own: Vec::new(), shared: Some((values.into(), bytes.clone())) })
    }

    /// The values to change. Shared ones never change, so there are none then.
    #[inline(always)]
    pub(crate) fn own_mut(&mut self) -> &mut [T] {
        &mut self.own
    }

    /// The heap memory that is its own.
    pub(crate) fn bytes(&self) -> usize {
        self.own.capacity() * size_of::<T>()
    }
}

impl<T> Default for Buffer<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<T>> for Buffer<T> {
    fn from(own: Vec<T>) -> Self {
        Self { own, shared: None }
    }
}

impl<T> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        match &self.shared {
            None => &self.own,
            // SAFETY: it came from a shared borrow of the owner, which this keeps alive, in place and never borrowed mutably.
            #[allow(unsafe_code)]
            Some((values, _)) => unsafe { values.as_ref() },
        }
    }
}
