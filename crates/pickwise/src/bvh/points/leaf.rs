//! A leaf's lanes: the cheap test that leaves few of them to be scored exactly.

use fearless_simd::{Simd, prelude::*};

use super::nodes::NodeBounds;
use super::traversal::Batch;
use crate::bvh::lanes::{LEAF, Lanes, LeafTags, Row, load, vectors};
use crate::bvh::local_space::MAX_LOCAL;
use crate::bvh::query::{Culler, Tube};
use crate::platform;

#[derive(Clone, Copy)]
pub(crate) struct Leaf<'a> {
    pub(crate) centre: [&'a Row; 3],
    pub(crate) half: Option<&'a [Row; 3]>,
    pub(crate) tags: Option<&'a LeafTags>,
}

/// The lanes of a leaf that passed the cheap test.
#[derive(Default)]
pub(crate) struct Survivors {
    keys: Row,
    pub(crate) open: u32,
    /// The lanes with the lowest key. They go first, since they are likely to rule out the rest.
    lowest: u32,
    /// No other lane has a lower key than this.
    runner_up: f32,
}

impl Survivors {
    /// The next lane that can still matter.
    #[inline]
    pub(crate) fn next(&mut self, culler: &Culler) -> Option<usize> {
        let first = self.open & self.lowest;
        if first != 0 {
            self.lowest = 0;
            self.open &= !(1 << first.trailing_zeros());
            return Some(first.trailing_zeros() as usize);
        }
        // The score that was just found has most likely ruled out all the rest.
        if self.open == 0 || !culler.admits(self.runner_up) {
            return None;
        }
        let within = self.keys.iter().enumerate().map(|(lane, &key)| u32::from(culler.admits(key)) << lane);
        self.open &= within.fold(0, |all, bit| all | bit);
        let lane = self.open.trailing_zeros() as usize;
        self.open &= self.open.wrapping_sub(1);
        (lane < LEAF).then_some(lane)
    }
}

impl Batch {
    /// For leaves of bare points: puts first the one that comes nearest the line, whose best point is likely to rule out
    /// the others, and raises their keys where the gap bounds them.
    #[inline]
    pub(crate) fn nearest_first(&mut self, culler: &Culler, rows: &[&[Row]; 3]) {
        if culler.stretch.is_none() && (culler.key_is_gap() || (culler.ranks_by_gap() && self.len > 1)) {
            dispatch!(platform::level(), simd => self.nearest_first_with(simd, culler, rows));
        }
    }

    #[inline(always)]
    fn nearest_first_with<S: Simd>(&mut self, simd: S, culler: &Culler, [xs, ys, zs]: &[&[Row]; 3]) {
        let (mut first, mut least) = (0, f32::INFINITY);
        for number in 0..self.len {
            let leaf = self.indices[number] as usize;
            let (Some(x), Some(y), Some(z)) = (xs.get(leaf), ys.get(leaf), zs.get(leaf)) else { continue };
            let (mut square, mut along) = (S::f32s::splat(simd, f32::INFINITY), S::f32s::splat(simd, 0.0));
            for at in vectors::<S>() {
                let offsets = culler.offsets::<S, S::f32s>([load(simd, x, at), load(simd, y, at), load(simd, z, at)]);
                (square, along) = (square.min(offsets[0]), along.max(offsets[1]));
            }
            let gap = culler.least_gap([square, along]);
            if culler.key_is_gap() {
                self.keys[number] = gap;
            }
            (first, least) = std::hint::select_unpredictable(gap < least, (number, gap), (first, least));
        }
        self.indices.swap(0, first);
        self.keys.swap(0, first);
    }
}

impl Leaf<'_> {
    /// Tests every lane.
    pub(crate) fn cull(&self, culler: &Culler, survivors: &mut Survivors) {
        dispatch!(platform::level(), simd => self.cull_with(simd, culler, None, survivors));
    }

    /// Tests every lane, where `half` is the step to the end of a link. `tube` is the culler's.
    pub(in crate::bvh) fn cull_links(&self, culler: &Culler, tube: &Tube, survivors: &mut Survivors) {
        dispatch!(platform::level(), simd => self.cull_with(simd, culler, Some(tube), survivors));
    }

    #[inline(always)]
    fn cull_with<S: Simd>(&self, simd: S, culler: &Culler, links: Option<&Tube>, survivors: &mut Survivors) {
        let none = S::f32s::splat(simd, f32::INFINITY);
        let (mut least, mut open) = (none, 0);
        for at in vectors::<S>() {
            let mut lanes = self.lanes(simd, at);
            if let Some(stretch) = &culler.stretch {
                lanes = stretch.apply(simd, &lanes);
            }
            let (key, mut keep) = match links {
                Some(tube) => culler.bound_links(simd, &lanes, tube),
                None => culler.bound(simd, &lanes, true),
            };
            if let Some(tags) = self.tags {
                keep &= (load::<S, S::u32s>(simd, &tags.layers, at) & culler.layers).simd_ne(0);
            }
            let key = keep.select(key, none);
            key.store_slice(&mut survivors.keys[at..at + S::f32s::LEN]);
            (least, open) = (least.min(key), open | keep.to_bitmask() << at);
        }
        (survivors.open, survivors.lowest) = (open as u32, 0);
        if open != 0 {
            let (least, mut rest) = (least.reduce_min(), none);
            for at in vectors::<S>() {
                let keys = load::<S, S::f32s>(simd, &survivors.keys, at);
                survivors.lowest |= (keys.simd_eq(least).to_bitmask() << at) as u32;
                rest = rest.min(keys.simd_eq(least).select(none, keys));
            }
            survivors.runner_up = if survivors.lowest.is_power_of_two() { rest.reduce_min() } else { least };
        }
    }

    /// The lanes with a value that no bound is safe for: one too large or not a number, or a size under zero.
    pub(crate) fn out_of_range(&self) -> u32 {
        dispatch!(platform::level(), simd => self.out_of_range_with(simd))
    }

    #[inline(always)]
    fn out_of_range_with<S: Simd>(&self, simd: S) -> u32 {
        let mut sound = 0;
        for at in vectors::<S>() {
            let Lanes { centre: [x, y, z], tags, .. } = self.lanes(simd, at);
            let size = if let Some([size, _]) = tags { size } else { S::f32s::splat(simd, 0.0) };
            let fits = (x.abs() + y.abs() + z.abs() + size).simd_le(MAX_LOCAL as f32);
            sound |= (fits & size.simd_ge(0.0)).to_bitmask() << at;
        }
        !sound as u32
    }

    #[inline(always)]
    fn lanes<S: Simd>(&self, simd: S, at: usize) -> Lanes<S::f32s> {
        let [x, y, z] = self.centre;
        let centre = [load(simd, x, at), load(simd, y, at), load(simd, z, at)];
        let mut lanes = Lanes { centre, half: None, tags: None };
        if let Some([x, y, z]) = self.half {
            lanes.half = Some([load(simd, x, at), load(simd, y, at), load(simd, z, at)]);
        }
        if let Some(tags) = self.tags {
            lanes.tags = Some([load(simd, &tags.size, at), load(simd, &tags.weight, at)]);
        }
        lanes
    }

    /// All that the leaf holds.
    pub(crate) fn extent(&self) -> NodeBounds {
        dispatch!(platform::level(), simd => self.extent_with(simd))
    }

    #[inline(always)]
    fn extent_with<S: Simd>(&self, simd: S) -> NodeBounds {
        let zero = S::f32s::splat(simd, 0.0);
        let (mut min, mut max) = ([S::f32s::splat(simd, f32::MAX); 3], [S::f32s::splat(simd, f32::MIN); 3]);
        let (mut size, mut weight) = (zero, zero);
        for at in vectors::<S>() {
            let lanes = self.lanes(simd, at);
            let mut filled = S::mask32s::splat(simd, true);
            if let (Some(tags), Some([sizes, weights])) = (self.tags, lanes.tags) {
                filled = load::<S, S::u32s>(simd, &tags.layers, at).simd_ne(0);
                (size, weight) = (size.max(filled.select(sizes, zero)), weight.max(filled.select(weights, zero)));
            }
            let half = lanes.half.unwrap_or([zero; 3]);
            for axis in 0..3 {
                min[axis] = filled.select(min[axis].min(lanes.centre[axis] - half[axis].abs()), min[axis]);
                max[axis] = filled.select(max[axis].max(lanes.centre[axis] + half[axis].abs()), max[axis]);
            }
        }
        let mut extent = NodeBounds { weight: 1.0, layers: u32::MAX, ..NodeBounds::EMPTY };
        for axis in 0..3 {
            (extent.min[axis], extent.max[axis]) = (min[axis].reduce_min(), max[axis].reduce_max());
        }
        if let Some(tags) = self.tags {
            (extent.size, extent.weight) = (size.reduce_max(), weight.reduce_max());
            extent.layers = tags.layers.iter().fold(0, |union, layers| union | layers);
        }
        extent
    }
}
