//! The watertight test of a segment against a triangle (Woop, Benthin and Wald 2013), in `f64`.
//!
//! Corners are sheared so that the segment becomes the z axis. A corner lands on the same spot for every triangle
//! that has it, and the side of an edge that the axis passes on is then found without error, so of two triangles
//! with a common edge at least one is hit.

use glam::DVec3;

/// The points `from + t * delta` with `least < t < most`.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub from: DVec3,
    pub delta: DVec3,
    pub least: f64,
    pub most: f64,
}

impl Segment {
    /// What is left without a share of its length at either end, if anything is.
    #[inline]
    pub fn within(from: DVec3, delta: DVec3, margin: f64) -> Option<Self> {
        (margin < 0.5).then_some(Self { from, delta, least: margin, most: 1.0 - margin })
    }

    /// The axes that play x, y and z, where z is the one that the segment runs furthest along.
    #[inline(always)]
    pub(super) fn axes(&self) -> [usize; 3] {
        let size = self.delta.abs();
        let z = if size.z > size.x.max(size.y) { 2 } else { usize::from(size.y > size.x) };
        [(z + 1) % 3, (z + 2) % 3, z]
    }

    /// The `t` at which the segment crosses the triangle, from either side. One that lies in its plane does not.
    pub(super) fn crossing(&self, corners: [DVec3; 3]) -> Option<f64> {
        let [x, y, z] = self.axes();
        let delta = self.delta.to_array();
        let (shear_x, shear_y) = (delta[x] / delta[z], delta[y] / delta[z]);
        let [a, b, c] = corners.map(|corner| {
            let offset = (corner - self.from).to_array();
            DVec3::new(offset[x] - shear_x * offset[z], offset[y] - shear_y * offset[z], offset[z])
        });
        let (u, v, w) = (side(b, c), side(c, a), side(a, b));
        if u.min(v).min(w) < 0.0 && u.max(v).max(w) > 0.0 {
            return None;
        }
        // Seen edge on, this is 0 / 0, which fails both comparisons.
        let t = (u * a.z + v * b.z + w * c.z) / ((u + v + w) * delta[z]);
        (self.least < t && t < self.most).then_some(t)
    }
}

/// Twice the signed area between the origin and an edge, with the right sign and at least 32 good bits.
#[inline]
fn side(a: DVec3, b: DVec3) -> f64 {
    let (left, right) = (a.x * b.y, a.y * b.x);
    let area = left - right;
    if area.abs() > left.abs() / 1_048_576.0 {
        return area;
    }
    // The products are so close that their difference is exact, and only their own rounding is missing. `libm::fma`
    // rounds once on every platform, with or without an instruction for it.
    area + (libm::fma(a.x, b.y, -left) - libm::fma(a.y, b.x, -right))
}
