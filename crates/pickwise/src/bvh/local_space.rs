//! The local coordinates in which an index keeps its `f32` values.

use glam::{DMat3, DVec3};

use crate::geometry::length;

/// No local value is larger than this, so that a sum of a few squares cannot overflow an `f32`.
pub(crate) const MAX_LOCAL: f64 = (1u64 << 58) as f64;

/// A rounding allowance for `f32` work, relative to the size of its operands: sixteen times the error of one step.
pub(crate) const SLACK: f32 = 1.0 / (1 << 20) as f32;

/// An allowance for squares that underflow, in local units.
pub(crate) const TINY: f32 = 1.0 / (1u64 << 55) as f32;

/// Places stored coordinates in the world: `origin + rotation · (stretch · stored · unit)`.
///
/// **Local** coordinates are the stored ones after the stretch. Lengths and angles there are those of the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalSpace {
    pub(crate) origin: DVec3,
    /// It may mirror.
    pub(crate) rotation: Option<DMat3>,
    /// An uneven scale or a shear, with no entry of 2 or more. Only a placed cloud has one.
    pub(crate) stretch: Option<DMat3>,
    /// The world length of one local unit.
    pub(crate) unit: f64,
}

impl Default for LocalSpace {
    fn default() -> Self {
        Self { origin: DVec3::ZERO, rotation: None, stretch: None, unit: 1.0 }
    }
}

impl LocalSpace {
    /// A space in which the length `typical` is from 1 to 2. The unit is a power of two, so dividing by it loses nothing.
    pub(crate) fn around(origin: DVec3, typical: f64) -> Self {
        Self { origin, unit: power_of_two(typical), ..Self::default() }
    }

    /// This space, which has no rotation or stretch of its own, under a linear map and then a move.
    ///
    /// The map is split into a rotation and a triangular rest (its QR decomposition). For a scale along each axis and a
    /// rotation, the rest is that scale, so boxes stay as tight as they were.
    pub(crate) fn under(&self, map: DMat3, at: DVec3) -> Self {
        let unit_or = |v: DVec3, other: DVec3| if length(v) > 0.0 { v / length(v) } else { other };
        let x = unit_or(map.x_axis, DVec3::X);
        // Twice, since what is left of a column that is nearly along x is mostly rounding.
        let square_to_x = |v: DVec3| v - x * v.dot(x);
        let y = square_to_x(unit_or(square_to_x(map.y_axis), DVec3::ZERO));
        let y = if y.length() > 0.5 { y.normalize() } else { x.any_orthonormal_vector() };
        let rotation = DMat3::from_cols(x, y, x.cross(y));
        let rest = rotation.transpose() * map;
        let scale = power_of_two(rest.to_cols_array().iter().fold(0.0, |most, entry| entry.abs().max(most)));
        Self {
            origin: at + map * self.origin,
            rotation: Some(rotation).filter(|&rotation| rotation != DMat3::IDENTITY),
            stretch: Some(rest * scale.recip()),
            unit: self.unit * scale,
        }
    }

    #[inline(always)]
    pub(crate) fn world(&self, stored: [f32; 3]) -> DVec3 {
        self.origin + self.world_offset(stored.map(f64::from).into())
    }

    /// A step in stored coordinates, as a step in the world.
    #[inline(always)]
    pub(crate) fn world_offset(&self, stored: DVec3) -> DVec3 {
        let offset = self.stretch.as_ref().map_or(stored, |stretch| *stretch * stored) * self.unit;
        self.rotation.as_ref().map_or(offset, |rotation| *rotation * offset)
    }

    /// A step of one along each stored axis, in the world.
    #[inline]
    pub(crate) fn axes(&self) -> [DVec3; 3] {
        DVec3::AXES.map(|axis| self.world_offset(axis))
    }

    #[inline]
    pub(crate) fn local_point(&self, world: DVec3) -> DVec3 {
        self.local_direction(world - self.origin) * self.unit.recip()
    }

    #[inline]
    pub(crate) fn local_direction(&self, world: DVec3) -> DVec3 {
        self.rotation.map_or(world, |rotation| rotation.transpose() * world)
    }

    /// How far `f64` rounding near `point` and near the origin can move a result, in local units.
    #[inline]
    pub(crate) fn rounding(&self, point: DVec3) -> f64 {
        (point.abs().element_sum() + self.origin.abs().element_sum()) * (8.0 * f64::EPSILON) * self.unit.recip()
    }
}

/// The largest that is not over `value`, or 1 for a value of 0.
fn power_of_two(value: f64) -> f64 {
    if value > 0.0 { f64::from_bits(value.max(1e-300).to_bits() & (0x7ff << 52)) } else { 1.0 }
}
