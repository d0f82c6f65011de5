//! The first pass over a cloud's records: which are finite, their bounds, and their exact median.
//!
//! Offsets from the median keep every point's precision whatever the outliers are. A sample gives a band that very
//! likely holds it, and the pass keeps only the values inside that band (Floyd and Rivest 1975).

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use glam::DVec3;

use super::super::Points;
use crate::bvh::{LocalSpace, middle_and_spread};
use crate::platform;
use crate::{Error, Result, check};

/// Records that one thread takes at a time.
pub(super) const PART: usize = 1 << 16;

pub(super) struct Statistics {
    /// How many records of each part are finite.
    pub(super) counts: Vec<usize>,
    pub(super) bounds: [[f64; 3]; 2],
    pub(super) space: LocalSpace,
}

pub(super) fn is_finite(at: &[f64; 3]) -> bool {
    at[0].is_finite() & at[1].is_finite() & at[2].is_finite()
}

pub(super) fn part(number: usize, len: usize) -> Range<usize> {
    number * PART..len.min((number + 1) * PART)
}

/// What one part's values on one axis come to.
struct Tally {
    least: f64,
    most: f64,
    /// How many are under the band, up to its start, and up to its end.
    under: usize,
    to_start: usize,
    to_end: usize,
    inside: Vec<f64>,
}

impl Tally {
    const NONE: Self = Self { least: f64::MAX, most: f64::MIN, under: 0, to_start: 0, to_end: 0, inside: Vec::new() };

    /// Takes in `values`, in which NaN stands for none.
    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, values: &[f64], [start, end]: [f64; 2]) {
        let (mut least, mut most) = (S::f64s::splat(simd, self.least), S::f64s::splat(simd, self.most));
        let (mut inside, mut count) = ([0.0; 256 + 8], 0);
        for values in values.chunks_exact(S::f64s::LEN) {
            let values = S::f64s::from_slice(simd, values);
            (least, most) = (values.simd_lt(least).select(values, least), values.simd_gt(most).select(values, most));
            self.under += values.simd_lt(start).to_bitmask().count_ones() as usize;
            self.to_start += values.simd_le(start).to_bitmask().count_ones() as usize;
            self.to_end += values.simd_le(end).to_bitmask().count_ones() as usize;
            let is_inside = values.simd_gt(start) & values.simd_lt(end);
            values.compress(is_inside).store_slice(&mut inside[count..count + S::f64s::LEN]);
            count += is_inside.to_bitmask().count_ones() as usize;
        }
        (self.least, self.most) = (least.reduce_min(), most.reduce_max());
        self.inside.extend_from_slice(&inside[..count]);
    }
}

#[inline(always)]
fn tally<S: Simd>(simd: S, points: Points<'_>, range: Range<usize>, bands: [[f64; 2]; 3]) -> (usize, [Tally; 3]) {
    let (mut count, mut tallies, mut columns) = (0, [Tally::NONE; 3], [[0.0; 256]; 3]);
    points.batches(
        range,
        #[inline(always)]
        |_, batch| {
            for (lane, at) in batch.iter().enumerate().take(256) {
                let finite = is_finite(at);
                count += usize::from(finite);
                (0..3).for_each(|axis| columns[axis][lane] = if finite { at[axis] } else { f64::NAN });
            }
            for axis in 0..3 {
                columns[axis][batch.len()..].fill(f64::NAN);
                tallies[axis].add(simd, &columns[axis][..batch.len().next_multiple_of(8)], bands[axis]);
            }
        },
    );
    (count, tallies)
}

/// The value at `rank` on one axis, unless the band missed it.
fn median<'a>(tallies: impl Iterator<Item = &'a Tally> + Clone, band: [f64; 2], rank: usize) -> Option<f64> {
    let sum = |count: fn(&Tally) -> usize| tallies.clone().map(count).sum::<usize>();
    let to_start = sum(|tally| tally.to_start);
    if rank < to_start {
        return (rank >= sum(|tally| tally.under)).then_some(band[0]);
    }
    let mut inside: Vec<f64> = tallies.clone().flat_map(|tally| &tally.inside).copied().collect();
    if rank - to_start < inside.len() {
        return Some(*inside.select_nth_unstable_by(rank - to_start, f64::total_cmp).1);
    }
    (rank < sum(|tally| tally.to_end)).then_some(band[1])
}

pub(super) fn measure(points: Points<'_>) -> Result<Statistics> {
    const EVERYTHING: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let (len, level) = (points.len(), platform::level());
    let wanted = len.min(4 * len.isqrt());
    let step = len / wanted.max(1);
    let sample: Vec<[f64; 3]> = (0..wanted).map(|i| points.get(i * step + i * i % step)).filter(is_finite).collect();
    let mut bands = [0, 1, 2].map(|axis| {
        let (middle, margin) = (sample.len() / 2, 2 * sample.len().isqrt());
        let mut values: Vec<f64> = sample.iter().map(|at| at[axis]).collect();
        let mut nth = |rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
        if margin < middle { [nth(middle - margin), nth(middle + margin)] } else { EVERYTHING }
    });
    loop {
        let parts = platform::map_parts(
            (0..len.div_ceil(PART)).collect(),
            |number| dispatch!(level, simd => tally(simd, points, part(number, len), bands)),
        );
        let counts: Vec<usize> = parts.iter().map(|part| part.0).collect();
        let total: usize = counts.iter().sum();
        if total == 0 {
            return Ok(Statistics { counts, bounds: [[0.0; 3]; 2], space: LocalSpace::default() });
        }
        let on = |axis: usize| parts.iter().map(move |part| &part.1[axis]);
        let [Some(x), Some(y), Some(z)] = [0, 1, 2].map(|axis| median(on(axis), bands[axis], total / 2)) else {
            bands = [EVERYTHING; 3];
            continue;
        };
        let least = [0, 1, 2].map(|axis| on(axis).fold(f64::MAX, |least, tally| tally.least.min(least)));
        let most = [0, 1, 2].map(|axis| on(axis).fold(f64::MIN, |most, tally| tally.most.max(most)));
        let space = space(points, DVec3::new(x, y, z), &sample[..sample.len().min(255)], [least, most])?;
        return Ok(Statistics { counts, bounds: [least, most], space });
    }
}

fn space(points: Points<'_>, median: DVec3, sample: &[[f64; 3]], bounds: [[f64; 3]; 2]) -> Result<LocalSpace> {
    let [least, most] = bounds.map(DVec3::from);
    if least.abs().max(most.abs()).max_element() > check::LARGEST {
        let too_far = |&index: &usize| is_finite(&points.get(index)) && check::vector("", points.get(index)).is_err();
        let index = (0..points.len()).find(too_far).unwrap_or(0);
        let cause = format!("must be within ±1e50, but the one at index {index} is {:?}", points.get(index));
        return Err(Error::invalid("points", cause));
    }
    let (spread, largest) = (middle_and_spread(sample).1, (most - median).max(median - least).max_element());
    if spread > 0.0 && largest > spread * 1e48 {
        let cause = format!("span too many magnitudes to store: most lie within {spread:e}, and one at {largest:e}");
        return Err(Error::invalid("points", cause));
    }
    Ok(LocalSpace::around(median, spread, largest))
}
