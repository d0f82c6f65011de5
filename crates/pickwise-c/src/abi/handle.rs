//! Opaque handles. Each has a lock that never waits, so that a clash is an error and not a data race.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

use super::memory::{Out, check};
use super::status::{Fault, PwStatus, Result, guard};

pub(crate) trait Handle {
    type Inner;
    const NAME: &'static str;
    fn wrap(lock: RwLock<Self::Inner>) -> Self;
    fn lock(&self) -> &RwLock<Self::Inner>;
}

macro_rules! handle {
    ($handle:ident, $inner:ty, $name:literal) => {
        impl $crate::abi::Handle for $handle {
            type Inner = $inner;
            const NAME: &'static str = $name;

            fn wrap(lock: std::sync::RwLock<$inner>) -> Self {
                Self(lock)
            }

            fn lock(&self) -> &std::sync::RwLock<$inner> {
                &self.0
            }
        }
    };
}

fn refused<T>(name: &str, error: &TryLockError<T>) -> Fault {
    match error {
        TryLockError::WouldBlock => Fault::new(PwStatus::Busy, name, "is in use by a call that has not returned"),
        TryLockError::Poisoned(_) => Fault::new(PwStatus::Panic, name, "was broken by an earlier fault in pickwise"),
    }
}

pub(crate) unsafe fn shared<'a, H: Handle + 'a>(handle: *const H) -> Result<RwLockReadGuard<'a, H::Inner>> {
    check(H::NAME, handle)?;
    (*handle).lock().try_read().map_err(|error| refused(H::NAME, &error))
}

pub(crate) unsafe fn exclusive<'a, H: Handle + 'a>(handle: *mut H) -> Result<RwLockWriteGuard<'a, H::Inner>> {
    check(H::NAME, handle)?;
    (*handle).lock().try_write().map_err(|error| refused(H::NAME, &error))
}

/// The body of a `_new` function. The handle is null after a failure.
pub(crate) unsafe fn create<H: Handle>(out: *mut *mut H, mut make: impl FnMut() -> Result<H::Inner>) -> PwStatus {
    guard(|| {
        Out::new(H::NAME, out)?.put(std::ptr::null_mut())?;
        let handle = H::wrap(RwLock::new(make()?));
        Out::new(H::NAME, out)?.put(Box::into_raw(Box::new(handle)))
    })
}

/// The body of a `_free` function.
pub(crate) unsafe fn destroy<H: Handle>(handle: *mut H) -> PwStatus {
    guard(|| {
        if !handle.is_null() {
            if let Err(fault) = exclusive(handle)
                && fault.status() != PwStatus::Panic
            {
                return Err(fault);
            }
            drop(Box::from_raw(handle));
        }
        Ok(())
    })
}
