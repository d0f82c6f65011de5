//! The local coordinates in which an index keeps its `f32` values.

use glam::{DMat3, DVec3};

/// No local value is larger than this, so that a sum of a few squares cannot overflow an `f32`.
pub(crate) const MAX_LOCAL: f64 = (1u64 << 58) as f64;

/// A rounding allowance for `f32` work, relative to the size of its operands: sixteen times the error of one step.
pub(crate) const SLACK: f32 = 1.0 / (1 << 20) as f32;

/// An allowance for squares that underflow, in local units.
pub(crate) const TINY: f32 = 1.0 / (1u64 << 55) as f32;

/// Places local coordinates in the world: `origin + rotation · (local · unit)`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LocalSpace {
    pub(crate) origin: DVec3,
    pub(crate) rotation: Option<DMat3>,
    /// The world length of one local unit.
    pub(crate) unit: f64,
}

impl Default for LocalSpace {
    fn default() -> Self {
        Self { origin: DVec3::ZERO, rotation: None, unit: 1.0 }
    }
}

impl LocalSpace {
    /// A space in which `typical` is near one, unless that would leave no room for `largest`.
    ///
    /// The unit is a power of two, so that dividing by it loses nothing.
    pub(crate) fn around(origin: DVec3, typical: f64, largest: f64) -> Self {
        let typical = if typical > 0.0 { typical } else { largest };
        let wanted = if typical > 0.0 { typical.max(largest * 4.0 / MAX_LOCAL).max(1e-300) } else { 1.0 };
        Self { origin, rotation: None, unit: f64::from_bits(wanted.to_bits() & (0x7ff << 52)) }
    }

    #[inline(always)]
    pub(crate) fn world(&self, local: [f32; 3]) -> DVec3 {
        let offset = DVec3::from(local.map(f64::from)) * self.unit;
        self.origin + self.rotation.map_or(offset, |rotation| rotation * offset)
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

/// The middle of a sample of positions, and their typical distance from it. Outliers move neither.
pub(crate) fn middle_and_spread(sample: &[[f64; 3]]) -> (DVec3, f64) {
    let median = |values: &mut Vec<f64>| match values.len() {
        0 => 0.0,
        count => *values.select_nth_unstable_by(count / 2, f64::total_cmp).1,
    };
    let middle = DVec3::from([0, 1, 2].map(|axis| median(&mut sample.iter().map(|at| at[axis]).collect())));
    let spread = median(&mut sample.iter().map(|&at| (DVec3::from(at) - middle).abs().max_element()).collect());
    (middle, spread)
}
