//! Enums from C, where any number can stand for one.
//!
//! They arrive as `MaybeUninit<Enum>`, which the header shows as the enum and Rust does not assume to be valid.

use std::mem::{MaybeUninit, transmute_copy};

use super::status::{Fault, Result};

/// A `#[repr(u32)]` enum, with its values in order from 0.
pub(crate) trait Choice: Copy + 'static {
    const ALL: &'static [Self];
}

pub(crate) unsafe fn choose<T: Choice>(name: &str, raw: MaybeUninit<T>) -> Result<T> {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    let number: u32 = transmute_copy(&raw);
    T::ALL.get(number as usize).copied().ok_or_else(|| unknown(name, number, T::ALL.len()))
}

#[cold]
fn unknown(name: &str, number: u32, count: usize) -> Fault {
    Fault::invalid(name, &format!("must be a value of its enum, from 0 to {}, not {number}", count - 1))
}

/// Lets an enum be an input. With `= Core`, it also converts to and from the core's enum of the same variants.
macro_rules! choice {
    ($ours:ident: $($variant:ident),+) => {
        impl $crate::abi::Choice for $ours {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
        }
        const _: () = {
            let mut number = 0;
            $(assert!($ours::$variant as u32 == number); number += 1;)+
            let _ = number;
        };
    };
    ($ours:ident = $core:ident: $($variant:ident),+) => {
        choice!($ours: $($variant),+);
        mirror!($ours = $core: $($variant),+);
        impl $crate::abi::Stands<$core> for std::mem::MaybeUninit<$ours> {
            fn from_core(value: $core) -> Self {
                Self::new(value.into())
            }

            unsafe fn to_core(self, name: &str) -> $crate::abi::Result<$core> {
                $crate::abi::choose(name, self).map(Into::into)
            }
        }

        impl From<$ours> for $core {
            fn from(value: $ours) -> Self {
                match value {
                    $($ours::$variant => Self::$variant,)+
                }
            }
        }
    };
}

/// Converts the core's enum to ours, for a result. A value that C lacks fails to compile.
macro_rules! mirror {
    ($ours:ident = $core:ident: $($variant:ident),+) => {
        const _: () = assert!(
            $core::ALL.len() == [$($core::$variant),+].len(),
            concat!("a value of the core's `", stringify!($core), "` is missing in C"),
        );

        impl From<$core> for $ours {
            fn from(value: $core) -> Self {
                match value {
                    $($core::$variant => Self::$variant,)+
                    _ => unreachable!("every value is listed"),
                }
            }
        }
    };
}
