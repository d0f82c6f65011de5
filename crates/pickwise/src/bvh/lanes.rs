//! Several boxes or points at once, and the arithmetic that bounds share.

use fearless_simd::{Simd, prelude::*};
use glam::DMat3;

use super::local_space::{SLACK, TINY};

/// Points in a leaf.
pub(crate) const LEAF: usize = 32;

/// One value for each lane of a leaf.
pub(crate) type Row<T = f32> = [T; LEAF];

/// The sizes, weights and layers of a leaf's lanes. A lane on no layer is empty.
#[derive(Clone, Copy, Default)]
pub(crate) struct LeafTags {
    pub(crate) size: Row,
    pub(crate) weight: Row,
    pub(crate) layers: Row<u32>,
}

/// A vector of `f32` of any width: eight lanes for a node, and the machine's own width in a leaf.
pub(super) trait Floats<S: Simd>: SimdFloat<S, Element = f32> {}

impl<S: Simd, V: SimdFloat<S, Element = f32>> Floats<S> for V {}

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (mask != 0).then(|| mask.trailing_zeros() as usize % 32);
        mask &= mask.wrapping_sub(1);
        index
    })
}

/// The first lane of each of a leaf's vectors.
#[inline(always)]
pub(crate) fn vectors<S: Simd>() -> impl Iterator<Item = usize> {
    (0..LEAF / S::f32s::LEN).map(|vector| vector * S::f32s::LEN)
}

/// `base` to the power `exponent`, never too high and within 0.01% of it, for `base` ≥ 0.
#[inline(always)]
pub(super) fn power_at_most<S: Simd, V: Floats<S>>(simd: S, base: V, exponent: f32) -> V {
    /// Added to a small number, this leaves the nearest whole number in the low bits of the sum.
    const SHIFT: f32 = 12_582_912.0;
    // The exponent's bits are the whole part of a logarithm, and a short polynomial gives the rest.
    let bits = base.max(f32::MIN_POSITIVE).to_bits();
    let whole = V::from_bits(bits >> 23 | SHIFT.to_bits()) - (SHIFT + 127.0);
    let m = V::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    let bend = m.mul_add(0.025_841_44, -0.095_956_44).mul_add(m, 0.181_948_87).mul_add(m, -0.275_600_3);
    let bend = bend.mul_add(m, 0.442_544_94);
    let log = ((m - m * m).mul_add(bend, m) + whole) * exponent;
    let kept = log.max(-125.0).min(120.0);
    let shifted = (kept - 0.5) + (SHIFT + 127.0);
    let f = kept - (shifted - (SHIFT + 127.0));
    let bend = f.mul_add(0.013_702, 0.065_446_26).mul_add(f, 0.306_996_08);
    let mantissa = (f * f - f).mul_add(bend, f + 1.0) * 0.999_95;
    let power = mantissa * V::from_bits(shifted.to_bits() << 23);
    (log.simd_lt(-125.0) | base.simd_lt(f32::MIN_POSITIVE)).select(V::splat(simd, 0.0), power)
}

/// Boxes or points, each holding shapes of up to `size` and `weight`.
#[derive(Clone, Copy)]
pub(super) struct Lanes<V> {
    pub(super) centre: [V; 3],
    /// Half extents, or none for points.
    pub(super) half: Option<[V; 3]>,
    /// Sizes and weights, or none for bare points.
    pub(super) tags: Option<[V; 2]>,
}

/// The rows of a [`LocalSpace`](super::LocalSpace)'s stretch.
#[derive(Clone, Copy)]
pub(super) struct Stretch(pub(super) [[f32; 3]; 3]);

impl Stretch {
    pub(super) fn new(matrix: &DMat3) -> Self {
        Self(matrix.transpose().as_mat3().to_cols_array_2d())
    }

    /// Boxes that hold the stretched lanes, and the rounding of stretching them.
    #[inline(always)]
    pub(super) fn apply<S: Simd, V: Floats<S>>(&self, simd: S, lanes: &Lanes<V>) -> Lanes<V> {
        let ([a, b, c], [x, y, z]) = (self.0, lanes.centre);
        let [i, j, k] = lanes.half.unwrap_or([V::splat(simd, 0.0); 3]);
        let pad = (x.abs() + y.abs() + z.abs() + i + j + k).mul_add(6.0 * SLACK, TINY);
        let half = [support([i, j, k], a) + pad, support([i, j, k], b) + pad, support([i, j, k], c) + pad];
        Lanes { centre: [dot(lanes.centre, a), dot(lanes.centre, b), dot(lanes.centre, c)], half: Some(half), ..*lanes }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd, V: SimdBase<S>>(simd: S, row: &Row<V::Element>, at: usize) -> V {
    V::from_slice(simd, &row[at..at + V::LEN])
}

#[inline(always)]
pub(super) fn load_rows<S: Simd, V: Floats<S>>(simd: S, [x, y, z]: [&Row; 3], at: usize) -> [V; 3] {
    [load(simd, x, at), load(simd, y, at), load(simd, z, at)]
}

#[inline(always)]
pub(super) fn minus<S: Simd, V: Floats<S>>(v: [V; 3], by: [f32; 3]) -> [V; 3] {
    [v[0] - by[0], v[1] - by[1], v[2] - by[2]]
}

#[inline(always)]
pub(super) fn dot<S: Simd, V: Floats<S>>(v: [V; 3], n: [f32; 3]) -> V {
    v[0].mul_add(n[0], v[1].mul_add(n[1], v[2] * n[2]))
}

/// How far boxes reach from their centres along `n`.
#[inline(always)]
pub(super) fn support<S: Simd, V: Floats<S>>(half: [V; 3], n: [f32; 3]) -> V {
    dot(half, [n[0].abs(), n[1].abs(), n[2].abs()])
}

#[inline(always)]
pub(super) fn norm<S: Simd, V: Floats<S>>(v: [V; 3]) -> V {
    v[0].mul_add(v[0], v[1].mul_add(v[1], v[2] * v[2])).sqrt()
}

#[inline(always)]
pub(super) fn hypot<S: Simd, V: Floats<S>>(a: V, b: V) -> V {
    a.mul_add(a, b * b).sqrt()
}

/// A leaf's worth of points as rows of x, y and z.
#[inline(always)]
pub(crate) fn transposed(run: &[[f32; 3]; LEAF]) -> [Row; 3] {
    let mut rows = [[0.0; LEAF]; 3];
    for (lane, &at) in run.iter().enumerate() {
        [rows[0][lane], rows[1][lane], rows[2][lane]] = at;
    }
    rows
}

#[cfg(test)]
mod tests {
    use fearless_simd::f32x8;

    use super::*;

    #[test]
    fn a_power_is_never_too_high_and_nearly_right() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200_000 {
            let (base, exponent) = ((random.f32() * 56.0 - 28.0).exp2(), random.f32() * 5.0 - 1.0);
            let got =
                dispatch!(crate::platform::level(), simd => power_at_most(simd, f32x8::splat(simd, base), exponent)[0]);
            let share = f64::from(got) / f64::from(base).powf(f64::from(exponent));
            assert!((0.9999..=0.99999).contains(&share), "{base}^{exponent} came to {share} of the truth");
        }
    }
}
