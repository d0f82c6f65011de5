//! The first pass over a cloud's records: which are finite, their bounds, and the median of their distinct places.
//!
//! Offsets from the median keep every point's precision whatever the outliers are. A sample gives a band that very
//! likely holds it, and the pass keeps only the values inside that band (Floyd and Rivest 1975). A place that the sample
//! meets twice, such as the `0 0 0` of a scanner's lost returns, counts once. Copies that are too few for the sample to
//! meet are too few to move the median.

use std::ops::Range;

use fearless_simd::{Simd, prelude::*};
use foldhash::HashSet;
use glam::DVec3;

use super::super::Points;
use super::shells::Shells;
use crate::bvh::{Spread, sample_of};
use crate::platform;
use crate::{Error, Result, check};

/// Records that one thread takes at a time.
pub(super) const PART: usize = 1 << 16;

/// A cloud's records, in memory or not.
pub(super) trait Records: Sync {
    fn len(&self) -> usize;
    /// Lends `take` the records in a range, which is no longer than a part.
    fn lend<R>(&self, range: Range<usize>, take: impl FnOnce(Points<'_>) -> R) -> R;
}

impl Records for Points<'_> {
    fn len(&self) -> usize {
        Points::len(self)
    }

    fn lend<R>(&self, range: Range<usize>, take: impl FnOnce(Points<'_>) -> R) -> R {
        take(self.slice(range))
    }
}

pub(super) struct Statistics {
    /// How many records of each part are finite.
    pub(super) counts: Vec<usize>,
    pub(super) bounds: [[f64; 3]; 2],
    pub(super) shells: Shells,
    sample: Vec<[f64; 3]>,
}

/// The most points by which a shell is judged to be a scan or not.
pub(super) const PROBES: usize = 32;

impl Statistics {
    /// A few distinct points of a shell, as they are stored. A handful of outliers gets none, and so is no scan, however
    /// it lies: a star catalogue puts those of unknown distance on one far sphere.
    pub(super) fn probes(&self, shell: u8) -> Vec<[f32; 3]> {
        let own: Vec<&[f64; 3]> = self.sample.iter().filter(|at| self.shells.of(at) == shell).collect();
        let count = if shell == 0 || 8 * own.len() >= self.sample.len() { PROBES } else { 0 };
        sample_of(own.len(), count).map(|at| self.shells.store(own[at], shell)).collect()
    }
}

pub(super) fn is_finite(at: &[f64; 3]) -> bool {
    at[0].is_finite() & at[1].is_finite() & at[2].is_finite()
}

pub(super) fn part(number: usize, len: usize) -> Range<usize> {
    number * PART..len.min((number + 1) * PART)
}

/// Places, by their bits.
type Places = HashSet<[u64; 3]>;

#[inline(always)]
fn bits(at: &[f64; 3]) -> [u64; 3] {
    // Adding zero turns -0 into 0.
    at.map(|value| (value + 0.0).to_bits())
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

/// What one part comes to.
struct Summary {
    finite: usize,
    /// How many of those were tallied, and a few of them.
    tallied: usize,
    examples: Vec<[f64; 3]>,
    tallies: [Tally; 3],
}

/// Tallies the finite points that are not at one of the `piles`.
#[inline(always)]
fn tally<S: Simd>(simd: S, points: Points<'_>, piles: &Places, bands: [[f64; 2]; 3]) -> Summary {
    let (mut finite, mut piled, mut examples) = (0, 0, Vec::new());
    let (mut tallies, mut columns) = ([Tally::NONE; 3], [[0.0; 256]; 3]);
    points.batches(
        0..points.len(),
        #[inline(always)]
        |_, batch| {
            for (lane, at) in batch.iter().enumerate().take(256) {
                let counts = is_finite(at);
                finite += usize::from(counts);
                (0..3).for_each(|axis| columns[axis][lane] = if counts { at[axis] } else { f64::NAN });
            }
            if !piles.is_empty() {
                for lane in (0..batch.len()).filter(|&lane| piles.contains(&bits(&batch[lane]))) {
                    columns.iter_mut().for_each(|column| column[lane] = f64::NAN);
                    piled += 1;
                }
            }
            if examples.len() < 16 {
                examples.extend(columns[0][..batch.len()].iter().position(|x| !x.is_nan()).map(|lane| batch[lane]));
            }
            for axis in 0..3 {
                columns[axis][batch.len()..].fill(f64::NAN);
                tallies[axis].add(simd, &columns[axis][..batch.len().next_multiple_of(8)], bands[axis]);
            }
        },
    );
    Summary { finite, tallied: finite - piled, examples, tallies }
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

/// The distinct places of a sample, and those of them that it met twice.
fn sample(records: &impl Records) -> (Vec<[f64; 3]>, Places) {
    let (wanted, mut piles) = ((4 * records.len().isqrt()).max(256), Places::default());
    let mut seen = Places::with_capacity_and_hasher(wanted, Default::default());
    let places = sample_of(records.len(), wanted).map(|at| records.lend(at..at + 1, |points| points.get(0)));
    let distinct = places.filter(is_finite).filter(|at| {
        let is_new = seen.insert(bits(at));
        piles.extend((!is_new).then(|| bits(at)));
        is_new
    });
    (distinct.collect(), piles)
}

pub(super) fn measure(records: &impl Records) -> Result<Statistics> {
    const EVERYTHING: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];
    let (len, (mut sample, piles)) = (records.len(), sample(records));
    let mut bands = [0, 1, 2].map(|axis| {
        let (middle, margin) = (sample.len() / 2, 2 * sample.len().isqrt());
        let mut values: Vec<f64> = sample.iter().map(|at| at[axis]).collect();
        let mut nth = |rank| *values.select_nth_unstable_by(rank, f64::total_cmp).1;
        if margin < middle { [nth(middle - margin), nth(middle + margin)] } else { EVERYTHING }
    });
    let once: Vec<[f64; 3]> = piles.iter().map(|pile| pile.map(f64::from_bits)).collect();
    loop {
        let mut parts = platform::map_parts((0..len.div_ceil(PART)).collect(), |number| {
            records.lend(part(number, len), |points| summarise(points, &piles, bands))
        });
        let counts: Vec<usize> = parts.iter().map(|part| part.finite).collect();
        if sample.len() < 16 {
            // Nearly all the records are piled up or skipped, so the sample has missed the rest.
            sample.extend(parts.iter().flat_map(|part| &part.examples));
        }
        parts.push(summarise((&once).into(), &Places::default(), bands));
        let total: usize = parts.iter().map(|part| part.tallied).sum();
        if total == 0 {
            return Ok(Statistics {
                counts,
                bounds: [[0.0; 3]; 2],
                shells: Shells::around(DVec3::ZERO, None, 0.0),
                sample,
            });
        }
        let on = |axis: usize| parts.iter().map(move |part| &part.tallies[axis]);
        let [Some(x), Some(y), Some(z)] = [0, 1, 2].map(|axis| median(on(axis), bands[axis], total / 2)) else {
            bands = [EVERYTHING; 3];
            continue;
        };
        let least = DVec3::from([0, 1, 2].map(|axis| on(axis).fold(f64::MAX, |least, tally| tally.least.min(least))));
        let most = DVec3::from([0, 1, 2].map(|axis| on(axis).fold(f64::MIN, |most, tally| tally.most.max(most))));
        if least.abs().max(most.abs()).max_element() > check::LARGEST {
            return Err(too_far(records));
        }
        let median = DVec3::new(x, y, z);
        let distance = |at: usize| (DVec3::from(sample[at]) - median).abs().max_element();
        let spread = Spread::of(sample_of(sample.len(), 255).map(distance).collect());
        let shells = Shells::around(median, spread, (most - median).max(median - least).max_element());
        return Ok(Statistics { counts, bounds: [least.into(), most.into()], shells, sample });
    }
}

fn summarise(points: Points<'_>, piles: &Places, bands: [[f64; 2]; 3]) -> Summary {
    dispatch!(platform::level(), simd => tally(simd, points, piles, bands))
}

#[cold]
fn too_far(records: &impl Records) -> Error {
    let found = (0..records.len().div_ceil(PART)).find_map(|number| {
        records.lend(part(number, records.len()), |points| {
            let mut places = (0..points.len()).map(|at| (number * PART + at, points.get(at)));
            places.find(|(_, at)| is_finite(at) && check::vector("", *at).is_err())
        })
    });
    let (index, at) = found.unwrap_or_default();
    Error::invalid("points", format!("must be within ±1e50, but the one at index {index} is {at:?}"))
}
