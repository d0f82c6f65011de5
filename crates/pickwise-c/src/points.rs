//! The caller's positions and matrices, as they lie in memory.

use std::ffi::c_void;
use std::mem::MaybeUninit;

use pickwise::Points;

use crate::abi::{Fault, Result, bytes_of, choose, slice};

/// The type of a coordinate.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum PwScalar {
    /// 32 bits.
    Float = 0,
    /// 64 bits.
    Double = 1,
}
choice!(PwScalar: Float, Double);

/// Positions as the caller stores them: x, y and z side by side, packed or among other vertex data.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwPoints {
    /// The first x. If it or the stride is not aligned for the scalar, the positions are copied first.
    pub data: *const c_void,
    /// How many positions there are.
    pub count: usize,
    /// The bytes from one x to the next, or 0 when there is nothing between positions.
    pub stride: u32,
    /// The type of each coordinate.
    pub scalar: MaybeUninit<PwScalar>,
}

impl PwPoints {
    pub(crate) const NONE: Self =
        Self { data: std::ptr::null(), count: 0, stride: 0, scalar: MaybeUninit::new(PwScalar::Float) };

    /// For records of so many scalars: the bytes of a scalar, the stride, and all bytes up to the end of the last record.
    unsafe fn records<'a>(self, name: &str, scalars: usize) -> Result<(usize, usize, &'a [u8])> {
        let width = match choose("scalar", self.scalar)? {
            PwScalar::Float => 4,
            PwScalar::Double => 8,
        };
        let size = scalars * width;
        let stride = if self.stride == 0 { size } else { self.stride as usize };
        if stride < size {
            return Err(Fault::invalid("stride", &format!("must be 0 or at least {size} bytes, not {stride}")));
        }
        let length = bytes_of(name, self.count, stride)?.saturating_sub(stride - size);
        Ok((width, stride, slice(name, self.data.cast(), length)?))
    }

    /// A view for the core. `copy` is used only for misaligned data.
    pub(crate) unsafe fn view<'a>(self, name: &str, copy: &'a mut Vec<[f64; 3]>) -> Result<Points<'a>> {
        let (width, stride, bytes) = self.records(name, 3)?;
        if !(self.data.addr() | stride).is_multiple_of(width) {
            *copy = self.to_vec(name)?;
            return Ok(copy.as_slice().into());
        }
        let (length, stride) = (bytes.len() / width, stride / width);
        Ok(match width {
            4 => Points::strided_f32(slice(name, self.data.cast(), length)?, stride)?,
            _ => Points::strided_f64(slice(name, self.data.cast(), length)?, stride)?,
        })
    }

    pub(crate) unsafe fn to_vec(self, name: &str) -> Result<Vec<[f64; 3]>> {
        let (width, stride, bytes) = self.records(name, 3)?;
        let position = |record: &[u8]| match width {
            4 => record.as_ptr().cast::<[f32; 3]>().read_unaligned().map(f64::from),
            _ => record.as_ptr().cast::<[f64; 3]>().read_unaligned(),
        };
        Ok(bytes.chunks(stride).map(position).collect())
    }
}

/// Affine transforms as the caller stores them: 4 by 4 matrices, column after column, packed or among other data.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PwMatrices {
    /// The first number of the first matrix. The last row of each is not read.
    pub data: *const c_void,
    /// How many matrices there are.
    pub count: usize,
    /// The bytes from one matrix to the next, or 0 when there is nothing between them.
    pub stride: u32,
    /// The type of each number.
    pub scalar: MaybeUninit<PwScalar>,
}

impl PwMatrices {
    /// The three axes and the origin of each.
    pub(crate) unsafe fn axes(self, name: &str) -> Result<impl Iterator<Item = [[f64; 3]; 4]>> {
        let Self { data, count, stride, scalar } = self;
        let (width, stride, bytes) = PwPoints { data, count, stride, scalar }.records(name, 16)?;
        Ok(bytes.chunks(stride).map(move |record| match width {
            4 => record.as_ptr().cast::<[[f32; 4]; 4]>().read_unaligned().map(|[x, y, z, _]| [x, y, z].map(f64::from)),
            _ => record.as_ptr().cast::<[[f64; 4]; 4]>().read_unaligned().map(|[x, y, z, _]| [x, y, z]),
        }))
    }
}
