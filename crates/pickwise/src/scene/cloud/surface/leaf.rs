//! What the points of one leaf say of each other's discs.

use fearless_simd::{Simd, prelude::*};

use super::disc::REACH;
use super::neighbours::NEIGHBOURS;
use crate::bvh::{GrownRay, LEAF, Row, set_bits, vectors};

/// The lanes of a leaf whose discs may reach the ray, and a bound on each one's distance from it.
///
/// A disc cannot reach it if all of a full leaf, or 12 other places in any leaf, are too near to its point.
#[inline(always)]
pub(super) fn lanes_in_reach<S: Simd>(simd: S, ray: &GrownRay, rows: &[Row; 3], filled: u32) -> (u32, Row) {
    let gaps = ray.gaps(simd, rows);
    let radii = gaps.map(|gap| gap * (0.999 / REACH as f32));
    let lanes = if filled == u32::MAX { !holding_leaf(simd, rows, &radii) } else { filled };
    if lanes == 0 {
        return (0, gaps);
    }
    let (distinct, mut reaching) = (distinct_lanes(simd, rows, filled), 0);
    for lane in set_bits(lanes) {
        let mates = lanes_within(simd, rows, lane, radii[lane]) & distinct;
        reaching |= u32::from(mates.count_ones() as usize <= NEIGHBOURS) << lane;
    }
    (reaching, gaps)
}

/// The first lane at each place.
#[inline(always)]
pub(super) fn distinct_lanes<S: Simd>(simd: S, [xs, ys, zs]: &[Row; 3], filled: u32) -> u32 {
    // Copies have equal keys, which is rare for other points, even those of a grid.
    let mut keys = [f32::NAN; 2 * LEAF];
    (0..LEAF).for_each(|lane| keys[lane] = xs[lane] + 0.754_877_7 * ys[lane] + 0.569_840_3 * zs[lane]);
    let mut distinct = filled;
    for first in vectors::<S>() {
        let own = S::f32s::from_slice(simd, &keys[first..first + S::f32s::LEN]);
        let mut has_twin = own.simd_lt(own);
        for later in first + 1..LEAF {
            has_twin |= own.simd_eq(S::f32s::from_slice(simd, &keys[later..later + S::f32s::LEN]));
        }
        for lane in set_bits((has_twin.to_bitmask() as u32) << first) {
            for other in lane + 1..LEAF {
                distinct &= !(u32::from([xs[other], ys[other], zs[other]] == [xs[lane], ys[lane], zs[lane]]) << other);
            }
        }
    }
    distinct
}

/// The lanes whose radii reach past every corner of the leaf's box.
#[inline(always)]
fn holding_leaf<S: Simd>(simd: S, rows: &[Row; 3], radii: &Row) -> u32 {
    let mut squares = [0.0; LEAF];
    for row in rows {
        let (mut low, mut high) = (S::f32s::splat(simd, row[0]), S::f32s::splat(simd, row[0]));
        for first in vectors::<S>() {
            let values = S::f32s::from_slice(simd, &row[first..first + S::f32s::LEN]);
            (low, high) = (low.min(values), high.max(values));
        }
        let (low, high) = (low.reduce_min(), high.reduce_max());
        for (square, value) in squares.iter_mut().zip(row) {
            let side = (value - low).max(high - value);
            *square += side * side;
        }
    }
    (0..LEAF).fold(0, |all, lane| all | u32::from(squares[lane] < radii[lane] * radii[lane]) << lane)
}

/// The lanes that are nearer to one of them than `radius`.
#[inline(always)]
fn lanes_within<S: Simd>(simd: S, [xs, ys, zs]: &[Row; 3], lane: usize, radius: f32) -> u32 {
    let mut within = 0;
    for first in vectors::<S>() {
        let lanes = first..first + S::f32s::LEN;
        let x = S::f32s::from_slice(simd, &xs[lanes.clone()]) - xs[lane];
        let y = S::f32s::from_slice(simd, &ys[lanes.clone()]) - ys[lane];
        let z = S::f32s::from_slice(simd, &zs[lanes]) - zs[lane];
        within |= x.mul_add(x, y.mul_add(y, z * z)).simd_lt(radius * radius).to_bitmask() << first;
    }
    within as u32
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_radius_that_holds_a_leaf_reaches_each_of_its_points() {
        let (mut random, mut holding) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..300 {
            let [rows @ .., radii]: [Row; 4] =
                [1.0, 0.1, 1.0, 2.0].map(|size| [(); LEAF].map(|()| random.f32() * size));
            let at = |lane: usize| Vec3::from(rows.map(|row| row[lane]));
            for lane in set_bits(dispatch!(crate::platform::level(), simd => holding_leaf(simd, &rows, &radii))) {
                assert!((0..LEAF).all(|other| at(other).distance(at(lane)) <= radii[lane]));
                holding += 1;
            }
        }
        assert!(holding > 3000, "only {holding} radii held their leaves");
    }
}
