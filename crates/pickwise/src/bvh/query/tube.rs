//! The cheapest first test, for scans: a tapering tube around the ray, with no root and no division.

use fearless_simd::{Simd, prelude::*};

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
}

impl Tube {
    /// The first leaf from `leaf` on that it may hold a ball of, or the count of leaves.
    pub(in crate::bvh) fn first_near(&self, centres: &[[Row; 3]], tags: &[LeafTags], mut leaf: usize) -> usize {
        dispatch!(platform::level(), simd => {
            while leaf < centres.len() && self.misses(simd, &centres[leaf], &tags[leaf].size) {
                leaf += 1;
            }
        });
        leaf
    }

    /// Whether every ball is plainly outside. One that is not a number, or has a size under zero, never is.
    #[inline(always)]
    pub(crate) fn misses<S: Simd>(&self, simd: S, [xs, ys, zs]: &[Row; 3], sizes: &Row) -> bool {
        let mut outside = S::mask32s::splat(simd, true);
        for vector in 0..LEAF / S::f32s::LEN {
            let lanes = vector * S::f32s::LEN..(vector + 1) * S::f32s::LEN;
            let (x, y) = (S::f32s::from_slice(simd, &xs[lanes.clone()]), S::f32s::from_slice(simd, &ys[lanes.clone()]));
            let (z, size) = (S::f32s::from_slice(simd, &zs[lanes.clone()]), S::f32s::from_slice(simd, &sizes[lanes]));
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
