//! Puts points in tree order.
//!
//! Each range is halved across its longest axis at an exact count, as a k-d tree is (Bentley 1975). Counts, not
//! coordinates, decide the shape, so leaves are full, the tree needs no pointers, and neither an outlier nor a
//! million copies of one point can deepen it.

use std::ops::Range;

use fearless_simd::{Level, Simd, prelude::*};

use super::rank::Ranker;
use crate::bvh::LEAF;
use crate::platform;

/// Points moved through the scratch space at once: with it they fit a first-level cache.
const BATCH: usize = 1024;

/// A range of at most this many points is finished by one thread.
const TASK: usize = 1 << 17;

/// Points with x, y and z apart, each carrying a number. The length is a whole number of leaves.
pub(crate) struct Columns<'a> {
    pub(crate) axes: [&'a mut [f32]; 3],
    pub(crate) numbers: &'a mut [u32],
    /// How many are real. The rest fill the last leaf, and hold `f32::MAX` so that they stay there.
    pub(crate) len: usize,
}

impl<'a> Columns<'a> {
    pub(crate) fn split_at(self, at: usize) -> [Columns<'a>; 2] {
        let [x, y, z] = self.axes.map(|axis| axis.split_at_mut(at));
        let numbers = self.numbers.split_at_mut(at);
        [
            Columns { axes: [x.0, y.0, z.0], numbers: numbers.0, len: at.min(self.len) },
            Columns { axes: [x.1, y.1, z.1], numbers: numbers.1, len: self.len.saturating_sub(at) },
        ]
    }
}

/// Sorts `points` into tree order. `progress` gets the share done, on this thread, and stops the work with `false`.
pub(crate) fn arrange(points: Columns<'_>, progress: &dyn Fn(f64) -> bool) -> bool {
    let level = platform::level();
    let total = points.len;
    let levels = |len: usize| f64::from(len.div_ceil(LEAF).max(2).ilog2());
    let (mut ranges, mut done) = (vec![points], 0.0);
    while ranges.iter().any(|range| range.len > TASK) {
        let halve = |range| match range {
            Columns { len: ..=TASK, .. } => vec![range],
            _ => Scratch::new(level).halve(range).into(),
        };
        ranges = platform::map_parts(ranges, halve).into_iter().flatten().collect();
        done += 1.0 / levels(total);
        if !progress(done.min(1.0)) {
            return false;
        }
    }
    let tasks = ranges.len();
    while !ranges.is_empty() {
        let round = ranges.split_off(ranges.len().saturating_sub(8 * platform::threads()));
        platform::map_parts(round, |range| Scratch::new(level).finish(range));
        if !progress((1.0 - (1.0 - done) * ranges.len() as f64 / tasks as f64).min(1.0)) {
            return false;
        }
    }
    true
}

/// Points on their way into tree order, which can be taken a step at a time.
#[derive(Clone)]
pub(crate) struct Arranging {
    axes: [Vec<f32>; 3],
    numbers: Vec<u32>,
    len: usize,
    /// The parts that are not yet in order.
    waiting: Vec<Range<usize>>,
}

impl Arranging {
    /// Takes at most `most` points, each with its number.
    pub(crate) fn new(most: usize, points: impl Iterator<Item = (u32, [f32; 3])>) -> Self {
        let room = most.next_multiple_of(LEAF);
        let (mut axes, mut numbers, mut len) = ([(); 3].map(|()| vec![f32::MAX; room]), vec![0; room], 0);
        for (number, at) in points {
            axes.iter_mut().zip(at).for_each(|(axis, value)| axis[len] = value);
            (numbers[len], len) = (number, len + 1);
        }
        Self { axes, numbers, len, waiting: Vec::from_iter(std::iter::once(0..len)) }
    }

    /// Does a part of the work, if any is left.
    pub(crate) fn step(&mut self) -> bool {
        /// A part of up to this many points is finished in one step.
        const STEP: usize = 8192;
        let Some(part) = self.waiting.pop() else { return false };
        let (mut scratch, columns) = (Scratch::new(platform::level()), self.columns(part.clone()));
        if part.len() <= STEP {
            scratch.finish(columns);
        } else {
            let middle = part.start + scratch.halve(columns)[0].len;
            self.waiting.extend([part.start..middle, middle..part.end]);
        }
        true
    }

    /// Does all of the work, on all cores.
    pub(crate) fn finish(&mut self) {
        while let Some(part) = self.waiting.pop() {
            arrange(self.columns(part), &|_| true);
        }
    }

    pub(crate) fn numbers(&self) -> &[u32] {
        &self.numbers[..self.len]
    }

    pub(crate) fn bytes(&self) -> usize {
        4 * size_of_val(&*self.numbers)
    }

    fn columns(&mut self, part: Range<usize>) -> Columns<'_> {
        let whole = || part.start..part.end.next_multiple_of(LEAF);
        let axes = self.axes.each_mut().map(|axis| &mut axis[whole()]);
        Columns { axes, numbers: &mut self.numbers[whole()], len: part.len() }
    }
}

/// One side of a batch while it is parted. A vector's worth of spare room lets every store be a whole one.
type Side = [[u32; BATCH + 16]; 4];

struct Scratch {
    level: Level,
    ranker: Ranker,
    sides: Vec<Side>,
}

impl Scratch {
    fn new(level: Level) -> Self {
        Self { level, ranker: Ranker::default(), sides: vec![[[0; BATCH + 16]; 4]; 2] }
    }

    fn finish(&mut self, range: Columns<'_>) {
        if range.len > LEAF {
            for half in self.halve(range) {
                self.finish(half);
            }
        }
    }

    /// The first half is a power of two of leaves, which is what lets eight neighbours form a node at every level.
    fn halve<'a>(&mut self, mut range: Columns<'a>) -> [Columns<'a>; 2] {
        let first = range.len.div_ceil(LEAF).next_power_of_two() / 2 * LEAF;
        dispatch!(self.level, simd => self.part(simd, &mut range, first));
        range.split_at(first)
    }

    /// Moves the `first` lowest points along the longest axis to the front.
    #[inline(always)]
    fn part<S: Simd>(&mut self, simd: S, range: &mut Columns<'_>, first: usize) {
        let axis = longest_axis(simd, range);
        let (pivot, below) = self.ranker.nth(simd, range.axes[axis], first);
        let mut ties = first - below;
        let [x, y, z] = &mut range.axes;
        let columns: [&mut [u32]; 4] =
            [bytemuck::cast_slice_mut(x), bytemuck::cast_slice_mut(y), bytemuck::cast_slice_mut(z), range.numbers];
        let [low, high] = &mut self.sides[..] else { return };
        let len = columns[0].len();
        // The range reads: `front` low points, high points up to `start`, and then those not yet looked at.
        let mut front = 0;
        let lanes = |first: usize| first..first + S::f32s::LEN;
        for start in (0..len).step_by(BATCH) {
            let end = len.min(start + BATCH);
            let (mut lows, mut highs) = (0, 0);
            for at in (start..end).step_by(S::f32s::LEN) {
                let keys = S::f32s::from_slice(simd, bytemuck::cast_slice(&columns[axis][lanes(at)]));
                let mut is_low = keys.simd_lt(pivot);
                if ties > 0 {
                    let equal = keys.simd_eq(pivot).to_bitmask();
                    let taken = lowest_bits(equal, ties);
                    ties -= taken.count_ones() as usize;
                    is_low |= S::mask32s::from_bitmask(simd, taken);
                }
                for column in 0..4 {
                    let (low, high) = (&mut low[column][lanes(lows)], &mut high[column][lanes(highs)]);
                    deal(simd, &columns[column][lanes(at)], is_low, low, high);
                }
                let count = is_low.to_bitmask().count_ones() as usize;
                lows += count;
                highs += S::f32s::LEN - count;
            }
            let displaced = lows.min(start - front);
            for column in 0..4 {
                if displaced > 0 {
                    columns[column].copy_within(front..front + displaced, start + lows - displaced);
                }
                columns[column][front..front + lows].copy_from_slice(&low[column][..lows]);
                columns[column][start + lows..end].copy_from_slice(&high[column][..highs]);
            }
            front += lows;
        }
    }
}

/// Puts each lane of a vector at the front of `low` or of `high`.
#[inline(always)]
fn deal<S: Simd>(simd: S, values: &[u32], is_low: S::mask32s, low: &mut [u32], high: &mut [u32]) {
    let values = S::u32s::from_slice(simd, values);
    values.compress(is_low).store_slice(low);
    values.compress(!is_low).store_slice(high);
}

/// At most `count` of the set bits, from the lowest up.
#[inline(always)]
fn lowest_bits(bits: u64, count: usize) -> u64 {
    if bits.count_ones() as usize <= count {
        return bits;
    }
    bits ^ (0..count).fold(bits, |rest, _| rest & (rest - 1))
}

/// A long range is judged on a sample, which is quicker and overlooks stray points.
///
/// The sample is the same for every width of vector, so the tree is too. A scan's splats go by its leaves.
#[inline(always)]
fn longest_axis<S: Simd>(simd: S, range: &Columns<'_>) -> usize {
    const RUN: usize = 16;
    let runs = range.len / RUN;
    let step = RUN * (runs / 32).max(1);
    let mut extents = [0.0; 3];
    for (extent, axis) in extents.iter_mut().zip(&range.axes) {
        let (mut least, mut most) = (S::f32s::splat(simd, f32::MAX), S::f32s::splat(simd, f32::MIN));
        for at in (0..runs * RUN).step_by(step) {
            for values in axis[at..at + RUN].chunks_exact(S::f32s::LEN) {
                let values = S::f32s::from_slice(simd, values);
                (least, most) = (least.min(values), most.max(values));
            }
        }
        *extent = most.reduce_max() - least.reduce_min();
    }
    let wider = usize::from(extents[1] > extents[0]);
    if extents[2] > extents[wider] { 2 } else { wider }
}
