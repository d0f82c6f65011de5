//! The cheapest first test, for scans: a tapering tube around the ray, with no root and no division.

use fearless_simd::{Simd, prelude::*};

use crate::bvh::lanes::{dot, load, load_rows, vectors};
use crate::bvh::{LEAF, LeafTags, Row};
use crate::platform;

/// Holds every ball that can still matter to a [`Culler`](super::Culler).
#[derive(Clone, Copy)]
pub(crate) struct Tube {
    /// Two planes through the line, whose heights are the parts of the gap, and the plane from which `slope` is measured.
    pub(super) planes: [[f32; 4]; 3],
    /// A centre may be `radius` + `slope` · its height + `swell` · its size from the line.
    pub(super) radius: f32,
    pub(super) slope: f32,
    pub(super) swell: f32,
    /// The rounding in a gap, for each unit of length that goes into it.
    pub(super) blur: f32,
}

impl Tube {
    /// The first leaf from `leaf` on that it may hold a ball of, or the count of leaves.
    ///
    /// No size is over `largest`. Trying that first spares most reads of the sizes.
    pub(in crate::bvh) fn first_near(
        &self,
        centres: &[[Row; 3]],
        tags: &[LeafTags],
        largest: f32,
        mut leaf: usize,
    ) -> usize {
        dispatch!(platform::level(), simd => {
            while let Some(rows) = centres.get(leaf)
                && (self.misses(simd, rows, &[largest; LEAF]) || self.misses(simd, rows, &tags[leaf].size))
            {
                leaf += 1;
            }
        });
        leaf
    }

    /// As [`Self::first_near`], for balls around the segments from `centres` − `halves` to `centres` + `halves`.
    pub(in crate::bvh) fn first_near_link(
        &self,
        centres: &[[Row; 3]],
        halves: &[[Row; 3]],
        tags: &[LeafTags],
        mut leaf: usize,
    ) -> usize {
        dispatch!(platform::level(), simd => {
            while leaf < centres.len() && self.misses_links(simd, &centres[leaf], &halves[leaf], &tags[leaf].size) {
                leaf += 1;
            }
        });
        leaf
    }

    /// Whether the whole line of every link is plainly outside.
    ///
    /// In the plane of gaps, the line through c along h is |c × h| / |h| from zero.
    #[inline(always)]
    fn misses_links<S: Simd>(&self, simd: S, centres: &[Row; 3], halves: &[Row; 3], sizes: &Row) -> bool {
        let mut outside = S::mask32s::splat(simd, true);
        for at in vectors::<S>() {
            let [x, y, z]: [S::f32s; 3] = load_rows(simd, centres.each_ref(), at);
            let half: [S::f32s; 3] = load_rows(simd, halves.each_ref(), at);
            let (mut heights, mut steps) = ([x; 3], half);
            for (plane, [a, b, c, d]) in self.planes.into_iter().enumerate() {
                heights[plane] = x.mul_add(a, y.mul_add(b, z.mul_add(c, d)));
                steps[plane] = dot(half, [a, b, c]);
            }
            let ([u, v, ahead], [p, q, rise]) = (heights, steps);
            let size = load::<S, S::f32s>(simd, sizes, at);
            // Both ends may be far from the line where the link crosses it, so rounding grows with its length too.
            let reach = (p.abs() + q.abs()).mul_add(self.blur, size.mul_add(self.swell, self.radius));
            let reach = (ahead.abs() + rise.abs()).mul_add(self.slope, reach);
            let (cross, square) = (u.mul_sub(q, v * p), p.mul_add(p, q * q));
            outside &= (cross * cross).simd_gt(reach * reach * square.max(f32::MIN_POSITIVE));
        }
        outside.all_true()
    }

    /// Whether every ball is plainly outside. One that is not a number, or has a size under zero, never is.
    #[inline(always)]
    pub(crate) fn misses<S: Simd>(&self, simd: S, centres: &[Row; 3], sizes: &Row) -> bool {
        let mut outside = S::mask32s::splat(simd, true);
        for at in vectors::<S>() {
            let [x, y, z]: [S::f32s; 3] = load_rows(simd, centres.each_ref(), at);
            let size: S::f32s = load(simd, sizes, at);
            let mut heights = [x; 3];
            for (height, [a, b, c, d]) in heights.iter_mut().zip(self.planes) {
                *height = x.mul_add(a, y.mul_add(b, z.mul_add(c, d)));
            }
            let [u, v, ahead] = heights;
            let reach = ahead.abs().mul_add(self.slope, size.mul_add(self.swell, self.radius));
            outside &= u.mul_add(u, v * v).simd_gt(reach * reach) & size.simd_ge(0.0);
        }
        outside.all_true()
    }
}
