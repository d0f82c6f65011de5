//! Finds the value of a given rank among `f32` keys, without moving them.
//!
//! Long inputs are narrowed to a band around a sample's answer (Floyd and Rivest 1975), short ones by quickselect
//! (Hoare 1961), and the last few keys are ranked by comparing all pairs.

use fearless_simd::{Simd, prelude::*};

const FEW: usize = 32;
const LONG: usize = 8192;

/// Scratch space for the search.
#[derive(Default)]
pub(super) struct Ranker {
    keys: Vec<f32>,
    lows: Vec<f32>,
    highs: Vec<f32>,
}

impl Ranker {
    /// The key that sorting would put at `rank`, and how many keys are below it. The length is a multiple of 16.
    #[inline(always)]
    pub(super) fn nth<S: Simd>(&mut self, simd: S, keys: &[f32], rank: usize) -> (f32, usize) {
        let (mut below, mut len) = (0, keys.len());
        let mut source = Some(keys);
        if len >= LONG {
            let band = self.band(keys, rank);
            let [under, to_start, inside, to_end] = self.narrow(simd, keys, band);
            if (under..to_start).contains(&rank) {
                return (band[0], under);
            } else if (to_start..to_start + inside).contains(&rank) {
                (below, len, source) = (to_start, inside, None);
            } else if (to_start + inside..to_end).contains(&rank) {
                return (band[1], to_start + inside);
            }
        }
        // The three trade places below, so each needs the full room.
        for room in [&mut self.keys, &mut self.lows, &mut self.highs] {
            if room.len() < len + 2 * FEW {
                room.resize(len + 2 * FEW, 0.0);
            }
        }
        let mut seed = len as u32;
        while len > FEW {
            let keys = source.take().unwrap_or(&self.keys);
            // The middle of three keys at changing places, so that no order of the input is slow.
            seed = seed.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
            let third = len / 3;
            let at = ((u64::from(seed) * third as u64) >> 32) as usize;
            let (a, b, c) = (keys[at], keys[at + third], keys[at + 2 * third]);
            let pivot = a.min(b).max(a.max(b).min(c));
            let (mut lows, mut highs) = (0, 0);
            for at in (0..len).step_by(S::f32s::LEN) {
                let values = S::f32s::from_slice(simd, &keys[at..at + S::f32s::LEN]);
                let real = first_lanes(simd, len - at);
                let (is_low, is_high) = (values.simd_lt(pivot) & real, values.simd_gt(pivot) & real);
                values.compress(is_low).store_slice(&mut self.lows[lows..lows + S::f32s::LEN]);
                values.compress(is_high).store_slice(&mut self.highs[highs..highs + S::f32s::LEN]);
                lows += is_low.to_bitmask().count_ones() as usize;
                highs += is_high.to_bitmask().count_ones() as usize;
            }
            let kept = if rank - below < lows {
                len = lows;
                &mut self.lows
            } else if rank - below >= len - highs {
                below += len - highs;
                len = highs;
                &mut self.highs
            } else {
                return (pivot, below + lows);
            };
            std::mem::swap(&mut self.keys, kept);
        }
        let (key, under) = among_few(simd, source.unwrap_or(&self.keys), len, rank - below);
        (key, below + under)
    }

    /// Two keys that very likely lie on either side of the one at `rank`.
    #[inline(never)]
    fn band(&mut self, keys: &[f32], rank: usize) -> [f32; 2] {
        let count = keys.len().isqrt();
        let step = keys.len() / count;
        let mut sample: Vec<f64> = (0..count).map(|i| keys[i * step + (i * i) % step].into()).collect();
        let (middle, margin) = ((rank / step).min(count - 1), count.isqrt() * 3 / 2);
        let mut nth = |rank| *sample.select_nth_unstable_by(rank, f64::total_cmp).1 as f32;
        let start = middle.checked_sub(margin).map_or(f32::NEG_INFINITY, &mut nth);
        [start, if middle + margin < count { nth(middle + margin) } else { f32::INFINITY }]
    }

    /// Keeps the keys strictly inside the band. Counts those under it, up to its start, inside, and up to its end.
    #[inline(always)]
    fn narrow<S: Simd>(&mut self, simd: S, keys: &[f32], [start, end]: [f32; 2]) -> [usize; 4] {
        let [mut under, mut to_start, mut inside, mut to_end] = [0; 4];
        for batch in keys.chunks(LONG) {
            if self.keys.len() < inside + LONG + 16 {
                self.keys.resize(inside + LONG + 16, 0.0);
            }
            for values in batch.chunks_exact(S::f32s::LEN) {
                let values = S::f32s::from_slice(simd, values);
                let (reached, is_inside) = (values.simd_le(start), values.simd_gt(start) & values.simd_lt(end));
                values.compress(is_inside).store_slice(&mut self.keys[inside..inside + S::f32s::LEN]);
                under += values.simd_lt(start).to_bitmask().count_ones() as usize;
                to_start += reached.to_bitmask().count_ones() as usize;
                inside += is_inside.to_bitmask().count_ones() as usize;
                to_end += values.simd_le(end).to_bitmask().count_ones() as usize;
            }
        }
        [under, to_start, inside, to_end]
    }
}

/// The answer among the first `len` keys: the largest that has at most `rank` below it.
#[inline(always)]
fn among_few<S: Simd>(simd: S, keys: &[f32], len: usize, rank: usize) -> (f32, usize) {
    let mut best = S::f32s::splat(simd, f32::NEG_INFINITY);
    for at in (0..len).step_by(S::f32s::LEN) {
        let (values, mut below) = (S::f32s::from_slice(simd, &keys[at..at + S::f32s::LEN]), S::u32s::splat(simd, 0));
        for &key in &keys[..len] {
            below = values.simd_gt(key).select(below + 1, below);
        }
        best = (below.simd_le(rank as u32) & first_lanes(simd, len - at)).select(best.max(values), best);
    }
    let key = best.reduce_max();
    let mut under = 0;
    for at in (0..len).step_by(S::f32s::LEN) {
        let values = S::f32s::from_slice(simd, &keys[at..at + S::f32s::LEN]);
        under += (values.simd_lt(key) & first_lanes(simd, len - at)).to_bitmask().count_ones() as usize;
    }
    (key, under)
}

#[inline(always)]
fn first_lanes<S: Simd>(simd: S, count: usize) -> S::mask32s {
    S::mask32s::from_bitmask(simd, (1 << count.min(S::f32s::LEN)) - 1)
}

#[cfg(test)]
mod tests {
    use super::Ranker;

    #[test]
    fn one_ranker_agrees_with_sorting_over_inputs_of_every_length() {
        let (mut random, mut ranker) = (fastrand::Rng::with_seed(3), Ranker::default());
        for round in 0..600 {
            let (len, kinds) = (32 * random.usize(1..2 + round * 2), 1 << random.u32(0..20));
            let mut keys: Vec<f32> = (0..len).map(|_| random.u32(..kinds) as f32).collect();
            let rank = random.usize(..len);
            let found = dispatch!(crate::platform::level(), simd => ranker.nth(simd, &keys, rank));
            keys.sort_unstable_by(f32::total_cmp);
            assert_eq!(found, (keys[rank], keys.partition_point(|&key| key < keys[rank])));
        }
    }
}
