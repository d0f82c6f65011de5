//! The exact test of a segment against a triangle, in `f64`.
//!
//! It starts with the watertight test of Woop, Benthin and Wald (2013). Corners are sheared so that the segment becomes
//! the z axis. A corner lands on the same spot for every triangle that has it, and the side of an edge that the axis
//! passes on is then found without error, so of two triangles with a common edge at least one is hit.
//!
//! Models and engines work in `f32`, so a triangle's place is only known to within the rounding of its coordinates. Two
//! allowances follow. A segment that misses an edge by less than that still hits, which seals the joints between separate
//! meshes. And a segment that ends that near a triangle is not blocked by it. Both go by the one triangle, so neither a
//! long segment nor the far parts of a mesh widen them.

use glam::DVec3;

use crate::geometry::Sides;

/// What a few steps in `f32` and in `f64` lose, as a share of the largest coordinate.
const SINGLE: f64 = 1.0 / (1 << 22) as f64;
const DOUBLE: f64 = 1.0 / (1_u64 << 46) as f64;
/// No allowance for `f32` is over this share of the length that it applies to. On screen that is a tenth of a pixel.
const WIDEST: f64 = 1.0 / (1 << 13) as f64;
/// Where `f32` would lose over this share of a triangle, its coordinates cannot have come through `f32`. That keeps survey
/// coordinates as sharp as any.
const COARSEST: f64 = 1.0 / 256.0;

/// How well the place of a triangle is known.
#[derive(Clone, Copy)]
pub(crate) struct Rounding {
    /// The largest coordinate on each axis, and what the mesh's move adds to each.
    magnitudes: DVec3,
    offset: f64,
    /// The longest side of its box.
    pub extent: f64,
}

impl Rounding {
    #[inline]
    pub fn of([a, b, c]: [DVec3; 3], offset: f64) -> Self {
        let (low, high) = (a.min(b).min(c), a.max(b).max(c));
        Self { magnitudes: high.max(-low), offset, extent: (high - low).max_element() }
    }

    /// How far a segment may miss an edge that is this far from its start.
    #[inline]
    pub fn at_edge(&self, distance: f64) -> f64 {
        self.of_magnitude(self.magnitudes.max_element() + self.offset, self.extent / 4.0, self.extent.min(distance))
    }

    /// How far from the plane with this unit normal an end of a segment may be, near a point of this magnitude.
    #[inline]
    pub fn at_end(&self, normal: DVec3, point: f64, length: f64) -> f64 {
        // Rounding along the triangle does not move its plane, so a vast floor is as sharp as a small one.
        let magnitude = normal.abs().dot(self.magnitudes) + point.min(self.extent) + self.offset;
        self.of_magnitude(magnitude, self.extent, length)
    }

    #[inline]
    fn of_magnitude(&self, magnitude: f64, detail: f64, length: f64) -> f64 {
        let is_single = SINGLE * (self.magnitudes.max_element() + self.offset) <= COARSEST * detail;
        (SINGLE * if is_single { magnitude } else { self.extent }).min(WIDEST * length) + DOUBLE * magnitude
    }

    /// No allowance is over this, for triangles of up to `extent` whose largest coordinates are within a range.
    #[inline(always)]
    pub(super) fn at_most([least, most]: [f64; 2], extent: f64) -> f64 {
        let magnitude = 3.0 * most;
        SINGLE * (if SINGLE * least <= COARSEST * extent { magnitude } else { 0.0 }).max(extent) + DOUBLE * magnitude
    }

    /// Over [`Self::at_most`] wherever the triangles are moved to, since far enough off they count as `f64` ones.
    pub(super) fn at_any_offset(most: f64, extent: f64) -> f64 {
        3.0 * COARSEST * extent + 4.0 * SINGLE * most
    }
}

/// The points `from + t * delta` with `least < t < most`. Its ends are at 0 and 1, whatever part of it counts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment {
    pub from: DVec3,
    pub delta: DVec3,
    pub least: f64,
    pub most: f64,
    /// How far the mesh has been moved from the world's origin, in its own units. That adds to its rounding.
    pub offset: f64,
    /// The faces that it can cross. Only [`first_crossing`](super::MeshBvh::first_crossing) takes anything but both.
    pub sides: Sides,
}

impl Segment {
    #[inline]
    pub fn whole(from: DVec3, delta: DVec3) -> Self {
        Self { from, delta, least: 0.0, most: 1.0, offset: 0.0, sides: Sides::Both }
    }

    /// The axes that play x, y and z, where z is the one that the segment runs furthest along.
    #[inline(always)]
    pub(super) fn axes(&self) -> [usize; 3] {
        let size = self.delta.abs();
        let z = if size.z > size.x.max(size.y) { 2 } else { usize::from(size.y > size.x) };
        [(z + 1) % 3, (z + 2) % 3, z]
    }

    /// The `t` at which the segment crosses the triangle. One that lies in its plane does not.
    pub(crate) fn crossing(&self, corners: [DVec3; 3]) -> Option<f64> {
        let [x, y, z] = self.axes();
        let delta = self.delta.to_array();
        let (shear_x, shear_y) = (delta[x] / delta[z], delta[y] / delta[z]);
        let sheared @ [a, b, c] = corners.map(|corner| {
            let offset = (corner - self.from).to_array();
            DVec3::new(offset[x] - shear_x * offset[z], offset[y] - shear_y * offset[z], offset[z])
        });
        let (u, v, w) = (side(b, c), side(c, a), side(a, b));
        let is_inside = (u.min(v).min(w) >= 0.0 || u.max(v).max(w) <= 0.0) && u + v + w != 0.0;
        let height = if is_inside {
            (u * a.z + v * b.z + w * c.z) / (u + v + w)
        } else {
            let nearest = nearest_on_edges(sheared);
            let allowance = Rounding::of(corners, self.offset).at_edge(nearest.z.abs());
            (nearest.truncate().length_squared() <= allowance * allowance).then_some(nearest.z)?
        };
        let t = height / delta[z];
        (self.least < t && t < self.most && self.passes_through(corners, t, is_inside)).then_some(t)
    }

    /// Whether the ends are on opposite sides of the triangle, and rounding can tell both from it.
    fn passes_through(&self, corners @ [a, b, c]: [DVec3; 3], t: f64, is_inside: bool) -> bool {
        /// An end in the triangle's plane, but this many allowances from the hit, only shares the plane with it.
        const GRAZING: f64 = 1024.0;

        let (rounding, run) = (Rounding::of(corners, self.offset), self.delta.abs().max_element());
        let normal = ((b - a) / rounding.extent).cross((c - a) / rounding.extent).normalize_or_zero();
        let hit = (self.from + self.delta * t).abs().max_element();
        let at_start = rounding.at_end(normal, hit, run) + DOUBLE * self.from.abs().max_element();
        let at_end = at_start + DOUBLE * run;
        let start = normal.dot(self.from - a);
        let end = start + normal.dot(self.delta);
        if !self.sides.faces(end - start) {
            return false;
        }
        match (start.abs() > at_start, end.abs() > at_end) {
            (true, true) => (start > 0.0) != (end > 0.0),
            (false, true) => is_inside && t * run > GRAZING * at_start,
            (true, false) => is_inside && (1.0 - t) * run > GRAZING * at_end,
            (false, false) => false,
        }
    }
}

/// The point of a sheared triangle's edges that is nearest the z axis.
fn nearest_on_edges([a, b, c]: [DVec3; 3]) -> DVec3 {
    let nearest = [(a, b), (b, c), (c, a)].map(|(from, to)| {
        let along = (to - from).truncate();
        let share = -from.truncate().dot(along) / along.length_squared();
        from + (to - from) * if share > 0.0 { share.min(1.0) } else { 0.0 }
    });
    let gap = |point: DVec3| point.truncate().length_squared();
    nearest.into_iter().fold(a, |best, point| if gap(point) < gap(best) { point } else { best })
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
