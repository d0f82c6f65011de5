//! An engine's affine transform.

use glam::{DAffine3, DMat4, DVec3};

use crate::{Error, Result, check};

/// An affine transform: any mix of moving, rotating, scaling, mirroring, shearing and flattening.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    pub(crate) affine: DAffine3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { affine: DAffine3::IDENTITY };

    /// The transform of a column-major 4×4 matrix whose last row is 0, 0, 0, 1.
    pub fn from_columns(columns: [f64; 16]) -> Result<Self> {
        Self::checked("transform", columns)
    }

    /// The transform that takes the x, y and z axes to the first three vectors, and the origin to the last.
    pub fn from_axes<T: Into<f64>>(axes: [[T; 3]; 4]) -> Result<Self> {
        Self::from_columns(Self::unchecked(axes).columns())
    }

    #[inline(always)]
    pub(crate) fn unchecked<T: Into<f64>>([x, y, z, at]: [[T; 3]; 4]) -> Self {
        let vector = |[x, y, z]: [T; 3]| DVec3::new(x.into(), y.into(), z.into());
        Self { affine: DAffine3::from_cols(vector(x), vector(y), vector(z), vector(at)) }
    }

    /// The transform that scales along each axis, then rotates by a quaternion (x, y, z, w), then moves to `at`.
    pub fn from_parts(
        at: impl Into<[f64; 3]>,
        rotation: impl Into<[f64; 4]>,
        scale: impl Into<[f64; 3]>,
    ) -> Result<Self> {
        let at = check::vector("at", at.into())?;
        let rotation = check::rotation("rotation", rotation.into())?;
        let scale = check::vector("scale", scale.into())?;
        Ok(Self { affine: DAffine3::from_scale_rotation_translation(scale, rotation, at) })
    }

    /// Where the transform takes a point.
    #[inline]
    pub fn apply(&self, point: impl Into<[f64; 3]>) -> [f64; 3] {
        self.affine.transform_point3(DVec3::from(point.into())).into()
    }

    /// The transform as a column-major 4×4 matrix.
    pub fn columns(&self) -> [f64; 16] {
        DMat4::from(self.affine).to_cols_array()
    }

    pub(super) fn checked(field: &'static str, columns: [f64; 16]) -> Result<Self> {
        /// Inverting a matrix in `f32` leaves a few units in the last place of its last row.
        const SLACK: f64 = 1e-5;

        for value in columns {
            check::finite(field, value)?;
        }
        let matrix = DMat4::from_cols_array(&columns);
        let last = matrix.row(3);
        if !last.abs_diff_eq(glam::DVec4::W, SLACK) {
            let cause = format!("must be affine and column-major, with a last row of 0, 0, 0, 1, not {last}");
            return Err(Error::invalid(field, cause));
        }
        Ok(Self { affine: DAffine3::from_mat4(matrix / last.w) })
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}
