//! The bound for links: balls around any point of a segment.
//!
//! Seen along the line, a link is a segment in the plane of gaps, and its gap is that segment's distance from zero. Only
//! its stretch inside the search's tube can be scored or touched, so only that stretch bounds its key.

use fearless_simd::{Simd, prelude::*};

use super::Culler;
use super::bound::Extremes;
use crate::bvh::lanes::{Floats, Lanes, dot, hypot, minus};
use crate::bvh::local_space::{SLACK, TINY};
use crate::bvh::query::Tube;

impl Culler {
    /// As [`Self::bound`], where the lanes' `half` is the step from each centre to one end.
    #[inline(always)]
    pub(in crate::bvh) fn bound_links<S: Simd, V: Floats<S>>(
        &self,
        simd: S,
        lanes: &Lanes<V>,
        tube: &Tube,
    ) -> (V, V::Mask) {
        let zero = V::splat(simd, 0.0);
        let (v, h) = (minus(lanes.centre, self.foot), lanes.half.unwrap_or([zero; 3]));
        let own = if let Some([size, _]) = lanes.tags { size } else { zero };
        let half = [h[0].abs(), h[1].abs(), h[2].abs()];
        let rounding = (v[0].abs() + v[1].abs() + v[2].abs() + half[0] + half[1] + half[2]) * (4.0 * SLACK);
        let (pad, size) = (rounding + self.gap_pad, own.mul_add(self.swell, self.inflate));

        let (a, b) = (dot(v, self.across[0]), dot(v, self.across[1]));
        let (p, q) = (dot(h, self.across[0]), dot(h, self.across[1]));
        let length = hypot(p, q).max(TINY);
        let scale = V::splat(simd, 1.0) / length;
        // The share of `h`, from -1 to 1, at which the link is nearest the line, before it is held to the link's ends.
        let nearest = -a.mul_add(p * scale, b * (q * scale)) * scale;
        let share = nearest.max(-1.0).min(1.0);
        let gap = (hypot(p.mul_add(share, a), q.mul_add(share, b)) - (pad + size)).max(0.0);

        let (ahead, rise) = (dot(v, self.axis) + self.foot_ahead, dot(h, self.axis));
        let (depth, spread) = (rounding + self.ahead_pad + size, hypot(a, b) + length + pad + size);
        let whole = Extremes { gap, spread, begins: ahead - rise.abs() - depth, ends: ahead + rise.abs() + depth };

        let reach = (ahead.abs() + rise.abs() + rounding).mul_add(tube.slope, own.mul_add(tube.swell, tube.radius));
        // An endless tube can give NaN here, which must leave the whole link in.
        let width = (reach + pad) * scale;
        let (first, last) = (nearest - width, nearest + width);
        let first = first.simd_gt(-1.0).select(first.min(1.0), V::splat(simd, -1.0)) * rise;
        let last = last.simd_lt(1.0).select(last.max(-1.0), V::splat(simd, 1.0)) * rise;
        let inside =
            Extremes { begins: ahead + first.min(last) - depth, ends: ahead + first.max(last) + depth, ..whole };

        let keep = self.reaches(&whole) & inside.begins.simd_le(self.furthest);
        self.rank(simd, &Lanes { half: Some(half), ..*lanes }, &inside, keep, true)
    }
}
