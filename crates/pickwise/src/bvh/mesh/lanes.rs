//! The `f32` tests of a segment against eight boxes and against eight triangles.
//!
//! The segment is restated from the point where its line crosses the middle of the mesh, with a step of ±1 along its
//! main axis. Every number that matters is then below 4, however far away the ends are, and one absolute `slack`
//! covers all rounding: a box side gathers at most 11 units of 2⁻²⁴ on its way, and a sheared corner 12. The
//! exact test's allowances are added to it, doubled, since shearing can double a length.

use fearless_simd::{f32x8, prelude::*};
use glam::{DVec3, Vec3A};

use super::{Leaf, MeshBvh, Node, Segment};
use crate::bvh::view::lesser;

const SLACK: f64 = 1.0 / (1u64 << 20) as f64;
/// What `f64` itself loses, for each unit between the mesh and the start of the segment.
const FAR_SLACK: f64 = 1.0 / (1u64 << 44) as f64;

/// A segment in the space of one tree. A **place** is a position along it, in steps from the middle of the mesh.
pub(super) struct SegmentLanes<S: Simd> {
    simd: S,
    backwards: [bool; 3],
    inverse: [f32x8<S>; 3],
    entry: [f32x8<S>; 3],
    exit: [f32x8<S>; 3],
    first: f32x8<S>,
    last: f32x8<S>,
    axes: [usize; 3],
    shear: [f32; 2],
    base: [f32; 2],
    /// The ends of the segment on its main axis, lower first.
    ends: [f32; 2],
    slack: f32,
    /// The place of `t` is `start + t * length`.
    start: f64,
    length: f64,
}

/// Lanes of a leaf, one bit each. Those in neither mask are missed.
pub(super) struct Crossed {
    pub surely: u32,
    pub perhaps: u32,
}

impl<S: Simd> SegmentLanes<S> {
    #[inline(always)]
    pub fn new(simd: S, tree: &MeshBvh, segment: &Segment) -> Self {
        let axes @ [x, y, z] = segment.axes();
        let from = (segment.from - tree.centre) * tree.scale;
        let run = segment.delta.to_array()[z];
        let sign = 1.0_f64.copysign(run);
        let step = segment.delta * (1.0 / run.abs());
        // Taken from the segment itself, so that the two divisions run side by side.
        let inverse = narrow(run.abs() / segment.delta).clamp(Vec3A::splat(-1e18), Vec3A::splat(1e18));
        let (start, length) = (from.to_array()[z] * sign, run.abs() * tree.scale);
        let allowance = 2.0 * tree.allowance(segment.offset) * tree.scale;
        // The limits only cut off what lies outside the mesh, or what the slack already covers.
        let slack = lesser(SLACK + allowance + FAR_SLACK * from.abs().element_sum(), 32.0) as f32;
        let base = narrow(from - step * start).clamp(Vec3A::splat(-64.0), Vec3A::splat(64.0));
        let [first, last] = [segment.least, segment.most].map(|t| (start + t * length).clamp(-2.0, 2.0) as f32);

        let (step, sign) = (narrow(step), sign as f32);
        let (middle, spread) = (base * inverse, inverse.abs() * slack);
        let (entry, exit) = (middle + spread, middle - spread);
        Self {
            simd,
            backwards: [inverse.x < 0.0, inverse.y < 0.0, inverse.z < 0.0],
            inverse: splat(simd, inverse),
            entry: splat(simd, entry),
            exit: splat(simd, exit),
            first: f32x8::splat(simd, first - slack),
            last: f32x8::splat(simd, last + slack),
            axes,
            shear: [-sign * step.to_array()[x], -sign * step.to_array()[y]],
            base: [base.to_array()[x], base.to_array()[y]],
            ends: [(first * sign).min(last * sign), (first * sign).max(last * sign)],
            slack,
            start,
            length,
        }
    }

    /// Leaves out boxes that lie wholly past `t`, and gives the place past which they do.
    #[inline(always)]
    pub fn shorten(&mut self, t: f64) -> f32 {
        let last = (self.start + t * self.length).clamp(-2.0, 2.0) as f32 + self.slack;
        self.last = f32x8::splat(self.simd, last);
        last
    }

    /// The places at which the segment enters and leaves each child's box. It may touch those that it enters first.
    #[inline(always)]
    pub fn spans(&self, node: &Node) -> (f32x8<S>, f32x8<S>) {
        let ((x0, x1), (y0, y1), (z0, z1)) = (self.slab(node, 0), self.slab(node, 1), self.slab(node, 2));
        (x0.max(y0).max(z0.max(self.first)), x1.min(y1).min(z1.min(self.last)))
    }

    #[inline(always)]
    fn slab(&self, node: &Node, axis: usize) -> (f32x8<S>, f32x8<S>) {
        let near = f32x8::load_array_ref(self.simd, &node.sides[axis][usize::from(self.backwards[axis])]);
        let far = f32x8::load_array_ref(self.simd, &node.sides[axis][usize::from(!self.backwards[axis])]);
        (near.mul_sub(self.inverse[axis], self.entry[axis]), far.mul_sub(self.inverse[axis], self.exit[axis]))
    }

    #[inline(always)]
    pub fn crossed(&self, leaf: &Leaf) -> Crossed {
        let ([ax, ay, az], [bx, by, bz], [cx, cy, cz]) =
            (self.corner(leaf, 0), self.corner(leaf, 1), self.corner(leaf, 2));
        let (u, v, w) = (bx.mul_sub(cy, by * cx), cx.mul_sub(ay, cy * ax), ax.mul_sub(by, ay * bx));
        // Each of an area's four factors is off by less than the slack, and is multiplied by at most `reach`.
        let reach = ax.abs().max(ay.abs()).max(bx.abs().max(by.abs())).max(cx.abs().max(cy.abs()));
        let error = (reach + self.slack) * (4.0 * self.slack);
        // Above zero when all three areas have one sign.
        let inside = u.min(v).min(w).max(-u.max(v).max(w));
        let near = inside.simd_ge(-error).to_bitmask() as u32;
        if near == 0 {
            return Crossed { surely: 0, perhaps: 0 };
        }

        let (areas, heights) = ([u.abs(), v.abs(), w.abs()], [az, bz, cz]);
        let (above_low, low_error) = self.height_above(self.ends[0], areas, heights, error);
        let (above_high, high_error) = self.height_above(self.ends[1], areas, heights, error);
        let through = inside.simd_gt(error);
        let between = above_low.simd_gt(low_error) & above_high.simd_lt(-high_error);
        let beyond = above_low.simd_lt(-low_error) | above_high.simd_gt(high_error);
        let surely = (through & between).to_bitmask() as u32;
        Crossed { surely, perhaps: near & !surely & !((through & beyond).to_bitmask() as u32) }
    }

    #[inline(always)]
    fn corner(&self, leaf: &Leaf, corner: usize) -> [f32x8<S>; 3] {
        let x = f32x8::load_array_ref(self.simd, &leaf.corners[self.axes[0]][corner]);
        let y = f32x8::load_array_ref(self.simd, &leaf.corners[self.axes[1]][corner]);
        let z = f32x8::load_array_ref(self.simd, &leaf.corners[self.axes[2]][corner]);
        [z.mul_add(self.shear[0], x) - self.base[0], z.mul_add(self.shear[1], y) - self.base[1], z]
    }

    /// How far above `end` the line crosses each triangle, times the sum of its areas, and the error of that.
    #[inline(always)]
    fn height_above(
        &self,
        end: f32,
        [u, v, w]: [f32x8<S>; 3],
        [a, b, c]: [f32x8<S>; 3],
        area_error: f32x8<S>,
    ) -> (f32x8<S>, f32x8<S>) {
        let (a, b, c) = (a - end, b - end, c - end);
        let heights = a.abs() + b.abs() + c.abs() + 3.0 * self.slack;
        (u.mul_add(a, v.mul_add(b, w * c)), area_error.mul_add(heights, (u + v + w) * (2.0 * self.slack)))
    }
}

#[inline(always)]
pub(super) fn narrow(vector: DVec3) -> Vec3A {
    Vec3A::new(vector.x as f32, vector.y as f32, vector.z as f32)
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: Vec3A) -> [f32x8<S>; 3] {
    [f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z)]
}
