//! The core's settings as C structs, field by field. A setting that C lacks fails to compile.

use super::status::Result;

/// A C field that stands for a setting of the core's type `T`.
pub(crate) trait Stands<T>: Sized {
    fn from_core(value: T) -> Self;
    /// `name` is the field's, for an error.
    unsafe fn to_core(self, name: &str) -> Result<T>;
}

macro_rules! stands {
    ($($ours:ty = $core:ty: $from_core:expr, $to_core:expr;)+) => {$(
        impl Stands<$core> for $ours {
            fn from_core(value: $core) -> Self {
                $from_core(value)
            }

            unsafe fn to_core(self, _: &str) -> Result<$core> {
                Ok($to_core(self))
            }
        }
    )+};
}

stands! {
    f64 = f64: f64::from, f64::from;
    u32 = u32: u32::from, u32::from;
    u32 = bool: u32::from, |flag| flag != 0;
    // C says "no limit" by infinity, and for a count by 0.
    f64 = Option<f64>: |limit| Option::unwrap_or(limit, f64::INFINITY), |limit| (limit != f64::INFINITY).then_some(limit);
    u32 = Option<u32>: Option::unwrap_or_default, |limit| (limit != 0).then_some(limit);
}

/// Fails to compile unless these are all the fields of the core's settings.
macro_rules! covers {
    ($core:ident: $($field:ident),+) => {
        const _: fn($core) = |$core { $($field: _,)+ .. }| {};
        const _: () = assert!(
            $core::FIELDS.len() == [$(stringify!($field)),+].len(),
            concat!("a field of the core's `", stringify!($core), "` is missing in C"),
        );
    };
}

/// Converts between a C struct and the core's settings, whose fields have the same names. Those after `apart` cross
/// by functions of their own.
macro_rules! settings {
    ($ours:ident = $core:ident: $($field:ident),+ $(; apart: $($apart:ident),+)?) => {
        covers!($core: $($field),+ $($(, $apart)+)?);
        unsafe impl $crate::abi::HasSize for $ours {}

        impl From<&$core> for $ours {
            fn from(core: &$core) -> Self {
                Self {
                    struct_size: <Self as $crate::abi::HasSize>::SIZE,
                    $($field: $crate::abi::Stands::from_core(core.$field),)+
                }
            }
        }

        impl Default for $ours {
            fn default() -> Self {
                (&$core::default()).into()
            }
        }

        impl $ours {
            /// `base` with these fields in place of its own.
            pub(crate) unsafe fn over(self, mut base: $core) -> $crate::abi::Result<$core> {
                $(base.$field = $crate::abi::Stands::to_core(self.$field, stringify!($field))?;)+
                Ok(base)
            }
        }
    };
}
