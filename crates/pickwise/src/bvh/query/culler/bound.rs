//! The bound that a culler gives for boxes and points, several at once.

use fearless_simd::{Simd, prelude::*};

use super::{Culler, HUGE, Key};
use crate::bvh::lanes::{Floats, Lanes, dot, hypot, minus, norm, power_at_most, support};
use crate::bvh::local_space::{SLACK, TINY};

/// Bounds on where the shapes in each lane lie.
#[derive(Clone, Copy)]
pub(super) struct Extremes<V> {
    pub(super) gap: V,
    /// The most that any part is from the line.
    pub(super) spread: V,
    pub(super) begins: V,
    pub(super) ends: V,
}

impl Culler {
    /// For bare points: the squares of their distances from the line, and how far along it they are from the foot.
    #[inline(always)]
    pub(in crate::bvh) fn offsets<S: Simd, V: Floats<S>>(&self, centre: [V; 3]) -> [V; 2] {
        let v = minus(centre, self.foot);
        let (a, b) = (dot(v, self.across[0]), dot(v, self.across[1]));
        [a.mul_add(a, b * b), dot(v, self.dir).abs()]
    }

    /// A lower bound on the gap of bare points, from the least square and the most along of their [`Self::offsets`].
    #[inline(always)]
    pub(in crate::bvh) fn least_gap<S: Simd, V: Floats<S>>(&self, [square, along]: [V; 2]) -> f32 {
        square.sqrt().mul_sub(1.0 - 4.0 * SLACK, along * (4.0 * SLACK)).reduce_min() - (self.gap_pad + self.inflate)
    }

    /// A lower bound on the key in each lane, and the lanes that can still matter.
    ///
    /// With `tight`, boxes far from the line get a closer bound at more cost.
    #[inline(always)]
    pub(in crate::bvh) fn bound<S: Simd, V: Floats<S>>(&self, simd: S, lanes: &Lanes<V>, tight: bool) -> (V, V::Mask) {
        let place = self.locate(lanes, tight);
        self.rank(simd, lanes, &place, self.reaches(&place), tight)
    }

    /// The lanes that reach into the envelope, if that is a tube.
    #[inline(always)]
    pub(super) fn reaches<S: Simd, V: Floats<S>>(&self, place: &Extremes<V>) -> V::Mask {
        place.ends.simd_ge(self.ahead[0])
            & place.begins.simd_le(self.ahead[1])
            & place.gap.simd_le(place.ends.max(0.0).mul_add(self.slope, self.radius))
    }

    /// The keys of lanes that lie at `place`, and those of `keep` that can still matter.
    #[inline(always)]
    pub(super) fn rank<S: Simd, V: Floats<S>>(
        &self,
        simd: S,
        lanes: &Lanes<V>,
        place: &Extremes<V>,
        mut keep: V::Mask,
        tight: bool,
    ) -> (V, V::Mask) {
        let Extremes { gap, spread, begins, ends } = *place;
        let mut key = match self.key {
            Key::Zero => V::splat(simd, 0.0),
            Key::Ahead => begins.max(0.0),
            Key::GapOverAhead => gap / ends.max(TINY),
            Key::Gap if self.power == 0.0 => gap,
            Key::Gap => {
                let distance = match self.power > 0.0 {
                    true => hypot(gap, begins.max(-ends).max(0.0)) * (1.0 - SLACK),
                    // Down to a power of -1 the product still grows with the gap, so the least gap serves here too.
                    false => hypot(gap, ends.max(-begins)) + TINY,
                };
                (gap * power_at_most(simd, distance, self.power)).min(HUGE)
            }
        };
        if tight && self.by_angle && self.limit < HUGE && self.key == Key::Gap {
            // The key so far has sin θ where the score has θ. θ / sin θ = 1 + sin²θ / 6 + 3 sin⁴θ / 40 + …, and every
            // term is positive, so the first three give a factor that is safe. It tells far misses apart.
            let furthest = ends.max(-begins);
            let sine_squared = gap * gap / furthest.mul_add(furthest, spread.mul_add(spread, TINY * TINY));
            key *= sine_squared.mul_add(3.0 / 40.0, 1.0 / 6.0).mul_add(sine_squared, 1.0);
        }
        if let Some(cone) = self.cone {
            let angle = least_angle(place);
            keep &= angle.simd_le(cone);
            if self.by_angle && self.key == Key::Gap {
                let distance = hypot(gap, begins.max(-ends).max(0.0)) * (1.0 - SLACK);
                key = key.max(angle * power_at_most(simd, distance, self.power + 1.0));
            }
        }
        if let Some([size, weight]) = lanes.tags
            && self.weighted
        {
            key /= weight * size.mul_add(self.size_bonus, 1.0);
        }
        if let Some(cull_planes) = &self.cull_planes {
            keep &= cull_planes.keeps(simd, lanes, self.swell);
        }
        keep &= key.simd_le(self.limit);
        // Keys under zero are bounds too. They put what the ray passes through in order from near to far.
        (key.simd_gt(0.0).select(key, -begins.max(TINY).approximate_recip()), keep)
    }

    #[inline(always)]
    fn locate<S: Simd, V: Floats<S>>(&self, lanes: &Lanes<V>, tight: bool) -> Extremes<V> {
        let v = minus(lanes.centre, self.foot);
        let ahead = dot(v, self.axis) + self.foot_ahead;
        let (mut gap, mut spread, mut depth);
        if let Some(h) = lanes.half {
            // A box is at least as far from the line as it is along any direction square to the line.
            gap = self.clearance(0, v, h).max(self.clearance(1, v, h)).max(self.clearance(2, v, h));
            (spread, depth) = (gap, support(h, self.axis) + self.ahead_pad);
            if tight || self.cone.is_some() {
                let (a, b) = (dot(v, self.across[0]), dot(v, self.across[1]));
                let ([ax, ay, az], [bx, by, bz]) = (self.across[0], self.across[1]);
                let outward = [a.mul_add(ax, b * bx), a.mul_add(ay, b * by), a.mul_add(az, b * bz)];
                let reach = outward[0].abs().mul_add(h[0], outward[1].abs().mul_add(h[1], outward[2].abs() * h[2]));
                let centre = hypot(a, b);
                gap = gap.max(centre.mul_sub(1.0 - SLACK, reach * (1.0 + SLACK) / centre.max(TINY)));
                spread = (centre + norm(h)).mul_add(1.0 + SLACK, self.gap_pad);
            }
            gap -= self.gap_pad;
        } else {
            let centre = hypot(dot(v, self.across[0]), dot(v, self.across[1]));
            let pad = (dot(v, self.dir).abs() + centre).mul_add(2.0 * SLACK, self.gap_pad);
            (gap, spread, depth) = (centre - pad, centre + pad, pad + self.ahead_pad);
        }
        if let Some([size, _]) = lanes.tags {
            let size = size.mul_add(self.swell, self.inflate);
            (gap, spread, depth) = (gap - size, spread + size, depth + size);
        } else {
            (gap, spread, depth) = (gap - self.inflate, spread + self.inflate, depth + self.inflate);
        }
        Extremes { gap: gap.max(0.0), spread, begins: ahead - depth, ends: ahead + depth }
    }

    #[inline(always)]
    fn clearance<S: Simd, V: Floats<S>>(&self, axis: usize, v: [V; 3], half: [V; 3]) -> V {
        let (m, n, i, j) = (self.sides[0][axis], self.sides[1][axis], (axis + 1) % 3, (axis + 2) % 3);
        v[i].mul_add(m, v[j] * n).abs() - half[i].mul_add(m.abs(), half[j] * n.abs())
    }
}

/// A lower bound on the angle θ between the ray and anything in each lane, with no call to an arctangent.
///
/// The part that is best placed is `x` ahead and `y` aside. The chord of θ on the unit circle is c = 2 sin(θ / 2), so
/// θ = 2 asin(c / 2) = c · (1 + c² / 24 + 3c⁴ / 640 + 15c⁶ / 21504 + …). Every term is positive, so stopping is safe.
#[inline(always)]
fn least_angle<S: Simd, V: Floats<S>>(place: &Extremes<V>) -> V {
    let (x, y) = (place.ends, place.ends.simd_gt(0.0).select(place.gap, place.spread));
    let radius = hypot(x, y);
    let chord = hypot(y, radius - x) / (radius + TINY);
    let square = chord * chord;
    let series = square.mul_add(15.0 / 21504.0, 3.0 / 640.0).mul_add(square, 1.0 / 24.0).mul_add(square, 1.0);
    // That series converges slowly near θ = π. There, with t = cot(θ / 2), θ = π − 2 atan t, and atan t is at most
    // t − t³ / 3 + t⁵ / 5.
    let tangent = y / (radius - x);
    let square = tangent * tangent;
    let behind = square.mul_add(-0.4, 2.0 / 3.0).mul_sub(square, 2.0).mul_add(tangent, std::f32::consts::PI);
    let angle = x.simd_gt(0.0).select(chord * series, behind.max(chord * series));
    angle.mul_sub(1.0 - 4.0 * SLACK, SLACK).max(0.0)
}
