//! An oriented box from an engine's local bounds and its transform.

use glam::{DMat3, DQuat, DVec3};

use super::vector::across;
use super::{Shape, Solid, Transform, length};
use crate::{Error, Result, check};

impl Solid {
    /// A box that holds the local bounds under the transform: the very same box, unless the transform shears it.
    pub fn from_bounds(min: impl Into<[f64; 3]>, max: impl Into<[f64; 3]>, transform: &Transform) -> Result<Self> {
        let (min, max) = (check::vector("min", min.into())?, check::vector("max", max.into())?);
        if min.cmpgt(max).any() {
            return Err(Error::invalid("max", format!("must not be below `min` on any axis, as {max} is below {min}")));
        }
        let half = (max - min) / 2.0;
        let sides = [0, 1, 2].map(|axis| transform.affine.matrix3.col(axis) * half[axis]);
        let axes = box_axes(sides);
        let half_extents = axes.map(|axis| sides.iter().map(|side| side.dot(axis).abs()).sum());
        let rotation = DQuat::from_mat3(&DMat3::from_cols(axes[0], axes[1], axes[2])).to_array();
        Ok(Self {
            at: check::vector("transform", transform.apply((min + max) / 2.0))?,
            shape: Shape::Box { half_extents, rotation }.checked()?,
        })
    }
}

/// Right-handed unit axes that follow the longest side exactly, and the others as closely as right angles allow.
fn box_axes(sides: [DVec3; 3]) -> [DVec3; 3] {
    let longer = |sides: &[DVec3; 3], a: usize, b: usize| if length(sides[b]) > length(sides[a]) { b } else { a };
    let first = longer(&sides, longer(&sides, 0, 1), 2);
    let longest = length(sides[first]);
    if longest == 0.0 {
        return DVec3::AXES;
    }
    let mut axes = [sides[first] / longest; 3];

    let rest = sides.map(|side| across(side / longest, axes[first]));
    let second = longer(&rest, (first + 1) % 3, (first + 2) % 3);
    // Removing the first axis twice clears what rounding left of it in a side that nearly follows it.
    axes[second] = if length(rest[second]) > 1e-14 {
        across(rest[second].normalize(), axes[first]).normalize()
    } else {
        axes[first].any_orthonormal_vector()
    };

    let third = 3 - first - second;
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
    axes
}
