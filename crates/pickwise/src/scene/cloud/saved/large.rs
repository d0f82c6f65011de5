//! Saves a cloud that may not fit in memory.
//!
//! Its records go to scratch space, and are measured there as any cloud's are, so each is stored as the same `f32`
//! values. A k-d tree of a sample then deals them out to small buckets. Taken in order, the buckets fill chunks that do
//! fit in memory. Each chunk is a whole subtree of the one BVH, and is sorted by itself.

use std::io::{self, Read, Seek, Write};
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::IndexWriter;
use super::spool::Spool;
use crate::bvh::{ImplicitBvh, LEAF, Packed, sample_of};
use crate::scene::cloud::build::{leaf_bounds, sort};
use crate::scene::cloud::convert::Unsorted;
use crate::scene::cloud::data::Column;
use crate::scene::cloud::shells::{SKIPPED, Shells};
use crate::scene::cloud::statistics::{self, PART, Statistics};
use crate::{CloudBuilder, Error, ErrorKind};

/// Buckets to a chunk. Two chunks overlap only in the bucket that they share.
const BUCKETS: usize = 16;
const MOST_BUCKETS: usize = 4096;

/// Gathers a cloud of any size for an [`IndexWriter`], in a bounded amount of memory.
///
/// The saved cloud gives the same answers as one from a [`CloudBuilder`].
pub struct LargeCloudBuilder<F> {
    held: CloudBuilder,
    /// The most records that are held at once. A power of two.
    chunk: usize,
    spool: Spool<F>,
    has_classes: bool,
}

/// A point on its way to its chunk.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, packed)]
struct Dealt {
    at: [f32; 3],
    index: u32,
    class: u8,
}

/// Where in the scratch space some points are, and how many.
type Run = (u64, usize);

impl<F: Read + Write + Seek + Send> LargeCloudBuilder<F> {
    /// It keeps to about `memory` bytes, at least 2 MB, beside 1.3 bytes a point for the BVH. A cloud that needs more
    /// takes 42 bytes a point in `scratch`, which is written from its start.
    pub fn new(scratch: F, memory: usize) -> Self {
        let chunk = 1 << (memory / 30).clamp(PART, 1 << 30).ilog2();
        Self { held: CloudBuilder::new(), chunk, spool: Spool::new(scratch), has_classes: false }
    }

    /// Adds the next record, as [`CloudBuilder::push`] does.
    #[inline]
    pub fn push(&mut self, point: [f64; 3], class: Option<u8>) -> io::Result<()> {
        if self.held.points.len() == self.chunk {
            self.spill()?;
        }
        self.held.push(point, class);
        Ok(())
    }

    #[cold]
    fn spill(&mut self) -> io::Result<()> {
        self.held.check().map_err(io::Error::other)?;
        if (self.spool.records + self.held.points.len()) as u64 > 1 << 31 {
            return Err(io::Error::other(Error::invalid("points", "are over the limit of 2^31")));
        }
        self.spool.push(&self.held.points, &self.held.classes)?;
        self.has_classes |= !self.held.classes.is_empty();
        self.held.points.clear();
        self.held.classes.clear();
        Ok(())
    }

    /// Indexes the records and adds them to `writer` as one cloud, with progress as in
    /// [`CloudOptions::progress`](crate::CloudOptions::progress). A fault of the points is an [`Error`] inside the error.
    pub fn finish<W: Write>(
        mut self,
        writer: &mut IndexWriter<W>,
        note: &[u8],
        progress: &dyn Fn(f64) -> bool,
    ) -> io::Result<()> {
        if self.spool.records == 0 {
            return writer.add(&self.held.finish_with(progress).map_err(io::Error::other)?, note);
        }
        self.spill()?;
        self.held = CloudBuilder::new();
        let report = |share| progress(share).then_some(()).ok_or(io::Error::other(Error::from(ErrorKind::Cancelled)));
        let statistics = statistics::measure(&self.spool).map_err(io::Error::other)?;
        self.spool.check()?;
        let mut shells: Vec<_> =
            (0..).zip(self.deal(&statistics.shells, &|share| report(0.1 + 0.4 * share))?).collect();
        shells.retain(|(number, runs)| *number == 0 || !runs.is_empty());
        writer.list_cloud(self.spool.records, statistics.bounds, note, shells.len());
        let mut done = 0;
        for (number, runs) in shells {
            self.save_shell(writer, (&statistics, number), &runs, &mut |count| {
                done += count;
                report(0.5 + 0.5 * done as f64 / self.spool.records as f64)
            })?;
        }
        report(1.0)
    }

    /// Writes the points again after the records, and gives each shell's, bucket by bucket.
    fn deal(&self, shells: &Shells, report: &dyn Fn(f64) -> io::Result<()>) -> io::Result<Vec<Vec<Run>>> {
        let (spool, records) = (&self.spool, self.spool.records);
        let count = (records.div_ceil(self.chunk) * BUCKETS).next_power_of_two().min(MOST_BUCKETS);
        let mut sample = Vec::new();
        for index in sample_of(records, 32 * count) {
            let at = spool.points(index..index + 1)?[0];
            sample.extend((shells.of(&at) == 0).then(|| shells.store(&at, 0)));
        }
        let mut splits = vec![(0, 0.0); count];
        split(&mut splits, 1, &mut sample);

        // Each shell of outliers is one more bucket.
        let (room, mut end) = ((self.chunk / count).clamp(64, PART), spool.end());
        let mut buckets: Vec<(Vec<Dealt>, Vec<Run>)> = vec![Default::default(); count + shells.len() - 1];
        let mut flush = |(points, runs): &mut (Vec<Dealt>, Vec<Run>)| {
            spool.write(end, points)?;
            runs.extend((!points.is_empty()).then_some((end, points.len())));
            end += size_of_val(&points[..]) as u64;
            points.clear();
            io::Result::Ok(())
        };
        for part in (0..records.div_ceil(PART)).map(|number| statistics::part(number, records)) {
            report(part.start as f64 / records as f64)?;
            for ((at, class), index) in spool.points(part.clone())?.iter().zip(spool.classes(part.clone())?).zip(part) {
                let shell = shells.of(at);
                let at = shells.store(at, shell);
                let down = |node: usize, _| 2 * node + usize::from(at[splits[node].0] >= splits[node].1);
                let bucket = match shell {
                    SKIPPED => continue,
                    0 => &mut buckets[(0..count.ilog2()).fold(1, down) - count],
                    _ => &mut buckets[count + usize::from(shell) - 1],
                };
                bucket.0.push(Dealt { at, index: index as u32, class });
                if bucket.0.len() == room {
                    flush(bucket)?;
                }
            }
        }
        buckets.iter_mut().try_for_each(flush)?;
        let mut runs = buckets.into_iter().map(|(_, runs)| runs);
        let bulk = runs.by_ref().take(count).flatten().collect();
        Ok(std::iter::once(bulk).chain(runs).collect())
    }

    /// The tree goes before the other arrays and is known last, so they wait where the records were.
    fn save_shell<W: Write>(
        &self,
        writer: &mut IndexWriter<W>,
        (statistics, shell): (&Statistics, usize),
        runs: &[Run],
        sorted: &mut dyn FnMut(usize) -> io::Result<()>,
    ) -> io::Result<()> {
        let (spool, len) = (&self.spool, runs.iter().map(|run| run.1).sum::<usize>());
        let (column, words) = (len.next_multiple_of(LEAF) as u64 * 4, Packed::words_for(len, spool.records) as u64 * 4);
        let has_classes = self.has_classes && len > 0;
        let mut end = 0;
        let arrays = [column, column, column, words, if has_classes { len as u64 } else { 0 }].map(|bytes| {
            end += bytes;
            end - bytes..end
        });
        let (mut tree, mut piles) = (ImplicitBvh::new(len.div_ceil(LEAF), has_classes), Vec::<Range<usize>>::new());
        let (mut runs, mut waiting) = (runs.iter(), Vec::<Dealt>::new().into_iter());
        for start in (0..len.max(1)).step_by(self.chunk) {
            let count = self.chunk.min(len - start);
            let mut chunk = Unsorted::zeroed(count).map_err(io::Error::other)?;
            let (mut indices, mut classes) = (Vec::with_capacity(count), Vec::with_capacity(count));
            let mut columns = chunk.as_columns();
            while indices.len() < count {
                let Some(Dealt { at, index, class }) = waiting.next() else {
                    let &(at, len) = runs.next().ok_or(io::ErrorKind::UnexpectedEof)?;
                    waiting = spool.read(at, len)?.into_iter();
                    continue;
                };
                // Copies of a point share a bucket, so their order here is that of their indices.
                let lane = indices.len();
                columns.axes.iter_mut().zip(at).for_each(|(axis, value)| axis[lane] = value);
                columns.numbers[lane] = lane as u32;
                indices.push(index);
                classes.push(class);
            }
            let own_piles = sort(&mut chunk, &|_| true).map_err(io::Error::other)?;
            let classes: Vec<u8> =
                chunk.indices.iter().filter(|_| has_classes).map(|&lane| classes[lane as usize]).collect();
            chunk.indices.iter_mut().for_each(|lane| *lane = indices[*lane as usize]);
            let (rows, first) = (chunk.columns.each_ref().map(Column::rows), start / LEAF);
            for leaf in 0..rows[0].len() {
                tree.put_leaf(first + leaf, &leaf_bounds(rows, &classes, &own_piles, leaf));
            }
            piles.extend(own_piles.iter().map(|pile| first + pile.start..first + pile.end));
            (0..3).try_for_each(|axis| spool.write(arrays[axis].start + start as u64 * 4, rows[axis]))?;
            // A whole chunk fills whole words, and the next one writes over its spare ones.
            let before = Packed::words_for(start, spool.records) - Packed::words_for(0, spool.records);
            spool.write(arrays[3].start + before as u64 * 4, Packed::new(chunk.indices, spool.records).words())?;
            spool.write(arrays[4].start + start as u64, &classes)?;
            sorted(count)?;
        }
        tree.fit_above_leaves();
        writer.list_shell(len, has_classes, &statistics.shells.space(shell), &piles, &statistics.probes(shell as u8));
        tree.arrays().into_iter().try_for_each(|array| writer.array(array))?;
        for array in arrays {
            for at in array.clone().step_by(1 << 20) {
                writer.bytes(&spool.read::<u8>(at, (array.end - at).min(1 << 20) as usize)?)?;
            }
            writer.array(&[])?;
        }
        Ok(())
    }
}

/// Fills in a k-d tree's axes and values from `node` down, where node `i` has the children `2i` and `2i + 1`.
fn split(splits: &mut [(usize, f32)], node: usize, sample: &mut [[f32; 3]]) {
    if node >= splits.len() || sample.is_empty() {
        return;
    }
    let extent = |axis: usize| {
        let values = sample.iter().map(|at| at[axis]);
        values.clone().fold(f32::MIN, f32::max) - values.fold(f32::MAX, f32::min)
    };
    let axis = (0..3).max_by(|&a, &b| extent(a).total_cmp(&extent(b))).unwrap_or(0);
    let middle = sample.len() / 2;
    splits[node] = (axis, sample.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis])).1[axis]);
    let (low, high) = sample.split_at_mut(middle);
    split(splits, 2 * node, low);
    split(splits, 2 * node + 1, high);
}

impl<F> std::fmt::Debug for LargeCloudBuilder<F> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let records = self.spool.records + self.held.points.len();
        f.debug_struct("LargeCloudBuilder").field("records", &records).finish_non_exhaustive()
    }
}
