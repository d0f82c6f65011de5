//! Numbers as binary formats store them.

use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ByteOrder {
    Little,
    Big,
}

/// The `N` bytes at `at`, which the caller knows to be there.
#[inline]
pub(crate) fn array<const N: usize>(bytes: &[u8], at: usize) -> [u8; N] {
    let mut array = [0; N];
    array.copy_from_slice(&bytes[at..at + N]);
    array
}

#[inline]
pub(crate) fn u16_at(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes(array(bytes, at))
}

#[inline]
pub(crate) fn u32_at(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(array(bytes, at))
}

#[inline]
pub(crate) fn u64_at(bytes: &[u8], at: usize) -> u64 {
    u64::from_le_bytes(array(bytes, at))
}

#[inline]
pub(crate) fn f64_at(bytes: &[u8], at: usize) -> f64 {
    f64::from_le_bytes(array(bytes, at))
}

/// The text in a field of fixed width.
pub(crate) fn until_nul(field: &[u8]) -> &[u8] {
    field[..memchr::memchr(0, field).unwrap_or(field.len())].trim_ascii()
}

/// An IEEE half-precision number.
fn half(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10 & 31), f64::from(bits & 1023));
    let size = match exponent {
        0 => libm::ldexp(fraction, -24),
        31 => f64::NAN,
        _ => libm::ldexp(1024.0 + fraction, exponent - 25),
    };
    if bits >> 15 == 1 { -size } else { size }
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    pub fn is_integer(self) -> bool {
        !matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// The number at the start of `bytes`.
    #[inline]
    pub fn read(self, bytes: &[u8], order: ByteOrder) -> f64 {
        macro_rules! read {
            ($type:ty) => {
                match order {
                    ByteOrder::Little => <$type>::from_le_bytes(array(bytes, 0)),
                    ByteOrder::Big => <$type>::from_be_bytes(array(bytes, 0)),
                }
            };
        }
        match self {
            Self::I8 => read!(i8).into(),
            Self::U8 => read!(u8).into(),
            Self::I16 => read!(i16).into(),
            Self::U16 => read!(u16).into(),
            Self::I32 => read!(i32).into(),
            Self::U32 => read!(u32).into(),
            Self::I64 => read!(i64) as f64,
            Self::U64 => read!(u64) as f64,
            Self::F16 => half(read!(u16)),
            Self::F32 => read!(f32).into(),
            Self::F64 => read!(f64),
        }
    }

    /// The little-endian number at the start of `bytes`, for showing. 64-bit integers, such as times, stay exact.
    pub fn value_at(self, bytes: &[u8]) -> Value {
        match self {
            Self::I64 => Value::Integer(i64::from_le_bytes(array(bytes, 0))),
            Self::U64 if u64_at(bytes, 0) <= i64::MAX as u64 => Value::Integer(u64_at(bytes, 0) as i64),
            _ => self.value(self.read(bytes, ByteOrder::Little)),
        }
    }

    /// A number that was stored as this type, for showing.
    pub fn value(self, number: f64) -> Value {
        if self.is_integer() && number as i64 as f64 == number {
            Value::Integer(number as i64)
        } else if self == Self::F32 && f64::from(number as f32) == number {
            // By way of the shortest decimal, so that 0.1 is not shown as 0.10000000149011612.
            Value::Number((number as f32).to_string().parse().unwrap_or(number))
        } else {
            Value::Number(number)
        }
    }
}
