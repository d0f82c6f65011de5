//! A view of the caller's own positions.

use std::ops::Range;

use crate::{Error, Result};

#[derive(Clone, Copy, Debug)]
enum Values<'a> {
    Single(&'a [f32]),
    Double(&'a [f64]),
}

/// Positions as the caller stores them, in `f32` or `f64`, packed or among other vertex data. Nothing is copied.
#[derive(Clone, Copy, Debug)]
pub struct Points<'a> {
    values: Values<'a>,
    stride: usize,
    len: usize,
}

impl<'a> Points<'a> {
    /// Positions whose x, y and z start every `stride` values. The last one need not fill its stride.
    pub fn strided_f32(values: &'a [f32], stride: usize) -> Result<Self> {
        Ok(Self { len: count(values.len(), stride)?, values: Values::Single(values), stride })
    }

    /// Positions whose x, y and z start every `stride` values. The last one need not fill its stride.
    pub fn strided_f64(values: &'a [f64], stride: usize) -> Result<Self> {
        Ok(Self { len: count(values.len(), stride)?, values: Values::Double(values), stride })
    }

    /// How many positions there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Refuses more than an index can number.
    pub(crate) fn check_count(&self) -> Result<()> {
        if self.len as u64 > 1 << 31 {
            return Err(Error::invalid("points", format!("are over the limit of 2^31: there are {}", self.len)));
        }
        Ok(())
    }

    /// The positions in a range that is not empty.
    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        let flat = range.start * self.stride..(range.end - 1) * self.stride + 3;
        let values = match self.values {
            Values::Single(values) => Values::Single(&values[flat]),
            Values::Double(values) => Values::Double(&values[flat]),
        };
        Self { values, len: range.len(), ..*self }
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> [f64; 3] {
        let at = index * self.stride;
        match self.values {
            Values::Single(values) => [values[at], values[at + 1], values[at + 2]].map(f64::from),
            Values::Double(values) => [values[at], values[at + 1], values[at + 2]],
        }
    }

    /// The positions in `range`, when they are `f32` with nothing between them.
    #[inline(always)]
    pub(crate) fn packed_f32(&self, range: Range<usize>) -> Option<&'a [[f32; 3]]> {
        match self.values {
            Values::Single(values) if self.stride == 3 => Some(&values.as_chunks().0[range]),
            _ => None,
        }
    }

    /// Fills `out` with the positions from `start` on.
    #[inline(always)]
    pub(crate) fn read(&self, start: usize, out: &mut [[f64; 3]]) {
        let flat = start * 3..(start + out.len()) * 3;
        match (self.values, self.stride) {
            (Values::Single(values), 3) => {
                out.as_flattened_mut().iter_mut().zip(&values[flat]).for_each(|(out, &value)| *out = value.into());
            }
            (Values::Double(values), 3) => out.as_flattened_mut().copy_from_slice(&values[flat]),
            _ => out.iter_mut().zip(start..).for_each(|(out, index)| *out = self.get(index)),
        }
    }

    /// Hands over the positions in `range` a few at a time, with the index of the first.
    #[inline(always)]
    pub(crate) fn batches(&self, range: Range<usize>, mut take: impl FnMut(usize, &[[f64; 3]])) {
        let mut buffer = [[0.0; 3]; 256];
        for start in range.clone().step_by(buffer.len()) {
            let batch = &mut buffer[..(range.end - start).min(256)];
            self.read(start, batch);
            take(start, batch);
        }
    }

    /// No coordinate is further from zero than this. It is NaN or infinite if any of them is.
    #[inline(always)]
    pub(crate) fn largest(&self) -> f64 {
        // Without their signs, floats sort as their bits do, with NaN last.
        let double = |values: &[f64]| values.iter().fold(0, |most, value| value.abs().to_bits().max(most));
        match (self.values, self.stride) {
            (Values::Single(values), 3) => {
                f32::from_bits(values.iter().fold(0, |most, value| value.abs().to_bits().max(most))).into()
            }
            (Values::Double(values), 3) => f64::from_bits(double(values)),
            _ => f64::from_bits((0..self.len).fold(0, |most, index| double(&self.get(index)).max(most))),
        }
    }
}

fn count(values: usize, stride: usize) -> Result<usize> {
    if stride < 3 {
        return Err(Error::invalid("stride", format!("must be at least 3 values, not {stride}")));
    }
    match values % stride {
        1 | 2 => Err(Error::invalid("points", format!("end in the middle of a position: there are {values} values"))),
        _ => Ok(values.div_ceil(stride)),
    }
}

macro_rules! from_arrays {
    ($float:ty, $variant:ident) => {
        impl<'a> From<&'a [[$float; 3]]> for Points<'a> {
            fn from(points: &'a [[$float; 3]]) -> Self {
                Self { values: Values::$variant(points.as_flattened()), stride: 3, len: points.len() }
            }
        }

        impl<'a> From<&'a Vec<[$float; 3]>> for Points<'a> {
            fn from(points: &'a Vec<[$float; 3]>) -> Self {
                points.as_slice().into()
            }
        }

        impl<'a, const N: usize> From<&'a [[$float; 3]; N]> for Points<'a> {
            fn from(points: &'a [[$float; 3]; N]) -> Self {
                points.as_slice().into()
            }
        }
    };
}

from_arrays!(f32, Single);
from_arrays!(f64, Double);
