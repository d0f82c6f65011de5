//! Shapes under the linear part of an engine's transform.

use glam::{DAffine3, DMat3, DQuat, DVec3};

use super::rotations::{ROUNDING, rotation_of};
use super::{Shape, Solid, Transform, length};
use crate::{Result, check};

impl Shape {
    /// A checked shape of the same kind that holds this checked one under a linear map.
    pub(crate) fn under(&self, matrix: DMat3) -> Result<Self> {
        match *self {
            Self::Point => Self::Point,
            Self::Sphere { radius } => Self::Sphere { radius: radius * stretch(matrix) },
            Self::Capsule { radius, half_axis } => capsule_under(matrix, radius, half_axis.into()),
            Self::Box { half_extents, rotation } => {
                let affine = DAffine3::from_mat3(matrix * DMat3::from_quat(DQuat::from_array(rotation)));
                Solid::from_bounds(half_extents.map(|half| -half), half_extents, &Transform { affine })?.shape
            }
        }
        .checked()
    }

    /// As [`under`](Self::under), with the factors that undo the map's scale, by which a later map can be told to be a
    /// mere rotation. They are not numbers where a rotation would change more than a box's rotation.
    ///
    /// It is several times as quick for a box along its object's axes, where it takes a shear of rounding for none.
    pub(crate) fn fitted_to(&self, matrix: DMat3) -> Result<(Self, [f32; 3])> {
        let only_rotates =
            matches!(self, Self::Point | Self::Sphere { .. } | Self::Box { rotation: [0.0, 0.0, 0.0, _], .. });
        let Some((rotation, scale)) = only_rotates.then(|| rotation_and_scale(matrix)).flatten() else {
            return Ok((self.under(matrix)?, [f32::NAN; 3]));
        };
        let unscale = scale.recip().as_vec3().to_array();
        if let Self::Box { half_extents, .. } = *self
            && let half = DVec3::from(half_extents) * scale.abs()
            && half.element_sum() <= check::LARGEST
        {
            return Ok((Self::Box { half_extents: half.into(), rotation: rotation.to_array() }, unscale));
        }
        Ok((self.under(matrix)?, unscale))
    }
}

/// No length grows by more than this. It is Gershgorin's bound on MᵀM, which is exact unless there is shear.
fn stretch(matrix: DMat3) -> f64 {
    let square = matrix.transpose() * matrix;
    (square.x_axis.abs() + square.y_axis.abs() + square.z_axis.abs()).max_element().sqrt()
}

/// A stretch along the axis draws out the caps, which a longer axis holds more closely than a larger radius would.
///
/// The map is split into one that stretches the axis no more than it does the sides, and a rest that only pushes
/// points along the axis. The first sets the radius, and the second lengthens the axis.
fn capsule_under(matrix: DMat3, radius: f64, half_axis: DVec3) -> Shape {
    let dir = half_axis.normalize_or_zero();
    let along = matrix * dir;
    let part = DMat3::from_cols(along * dir.x, along * dir.y, along * dir.z);
    let excess = (1.0 - stretch(matrix - part) / length(along)).max(0.0);
    Shape::Capsule {
        radius: radius * stretch(matrix - part * excess),
        half_axis: (matrix * half_axis + along * (radius * excess)).into(),
    }
}

/// A linear map as a scale along each axis and then a rotation, unless it shears or flattens. A mirror is a negative z.
#[inline]
fn rotation_and_scale(matrix: DMat3) -> Option<(DQuat, DVec3)> {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    let scale = DVec3::new(x.length(), y.length(), z.length().copysign(x.cross(y).dot(z)));
    let (rotation, fault) = rotation_of(x * scale.x.recip(), y * scale.y.recip(), z * scale.z.recip());
    (fault <= ROUNDING && scale.abs().min_element() >= 1.0 / check::LARGEST)
        .then_some((DQuat::from_array(rotation), scale))
}

impl Transform {
    /// The rotation and the scale of a transform that keeps shapes as they are, to within rounding in `f32`.
    pub(crate) fn similarity(&self) -> Option<(DQuat, f64)> {
        let (rotation, scale) = rotation_and_scale(self.affine.matrix3)?;
        (scale.max_element() - scale.min_element() <= 3.0 * ROUNDING * scale.x).then_some((rotation, scale.x))
    }
}
