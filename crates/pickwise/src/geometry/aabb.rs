//! An axis-aligned bounding box.

use glam::{DMat3, DVec3};

use super::Parallelepiped;

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub low: DVec3,
    pub high: DVec3,
}

impl Aabb {
    pub const EMPTY: Self = Self { low: DVec3::INFINITY, high: DVec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Self {
        points.into_iter().fold(Self::EMPTY, |bounds, point| bounds.join(Self { low: point, high: point }))
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// The same box, taken through `matrix` and then moved by `shift`.
    #[inline]
    pub fn under(self, matrix: DMat3, shift: DVec3) -> Parallelepiped {
        let size = self.high - self.low;
        Parallelepiped { corner: matrix * self.low + shift, sides: [0, 1, 2].map(|axis| matrix.col(axis) * size[axis]) }
    }

    /// Half of its surface.
    pub fn area(self) -> f64 {
        let size = self.high - self.low;
        size.x * size.y + size.y * size.z + size.z * size.x
    }
}
