//! A box under any affine transform.

use glam::DVec3;

use super::Facet;

/// The points `corner + a · sides[0] + b · sides[1] + c · sides[2]`, for `a`, `b` and `c` from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parallelepiped {
    pub corner: DVec3,
    pub sides: [DVec3; 3],
}

impl Parallelepiped {
    pub fn corners(self) -> impl Iterator<Item = DVec3> + Clone {
        let [a, b, c] = self.sides;
        [DVec3::ZERO, a, b, a + b].into_iter().flat_map(move |step| [self.corner + step, self.corner + step + c])
    }

    /// All six faces.
    pub fn faces(self) -> impl Iterator<Item = Facet> {
        (0..6).map(move |face| {
            let [across, a, b] = [0, 1, 2].map(|step| self.sides[(face + step) % 3]);
            Facet::spanned(if face < 3 { self.corner } else { self.corner + across }, a, b)
        })
    }

    /// The faces whose outside a sight line meets. `towards` gives the way that the line runs at a point.
    pub fn faces_towards(self, towards: impl Fn(DVec3) -> DVec3) -> impl Iterator<Item = Facet> {
        // One sign for all three. In a flat box it is only rounding, and faces that disagreed would leave a gap.
        let handedness = self.sides[0].cross(self.sides[1]).dot(self.sides[2]).signum();
        (0..3).filter_map(move |axis| {
            let [across, a, b] = [0, 1, 2].map(|step| self.sides[(axis + step) % 3]);
            let normal = a.cross(b) * handedness;
            let faces = [(self.corner, -normal), (self.corner + across, normal)];
            let (corner, _) = faces.into_iter().find(|&(corner, outward)| outward.dot(towards(corner)) < 0.0)?;
            Some(Facet::spanned(corner, a, b))
        })
    }
}
