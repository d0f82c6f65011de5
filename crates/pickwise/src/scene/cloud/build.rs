//! Builds a cloud from the caller's array, or from a stream of records.

use std::ops::Range;
use std::sync::Arc;

use super::super::Points;
use super::Cloud;
use super::data::{CloudData, Column};
use super::statistics::{self, PART, Statistics, is_finite};
use crate::bvh::{Columns, ImplicitBvh, LEAF, Leaf, LocalSpace, NodeBounds, Packed, Row, arrange};
use crate::platform::{self, zeroed};
use crate::{Error, ErrorKind, Result};

/// The share of a build's time that goes before the sort, and before the boxes.
const STAGES: [f64; 2] = [0.2, 0.9];

/// What [`Cloud::build`] takes besides the points.
#[derive(Clone, Copy, Default)]
pub struct CloudOptions<'a> {
    classes: Option<&'a [u8]>,
    progress: Option<&'a dyn Fn(f64) -> bool>,
}

impl<'a> CloudOptions<'a> {
    /// A class for each point, as LAS files have. Without them every point is of class 0.
    #[must_use]
    pub fn classes(self, classes: &'a [u8]) -> Self {
        Self { classes: Some(classes), ..self }
    }

    /// Called on the building thread with the share done, from 0 to 1. Answering `false` cancels the build.
    #[must_use]
    pub fn progress(self, progress: &'a dyn Fn(f64) -> bool) -> Self {
        Self { progress: Some(progress), ..self }
    }

    fn report(&self, share: f64) -> Result<()> {
        if self.progress.is_none_or(|progress| progress(share)) { Ok(()) } else { Err(ErrorKind::Cancelled.into()) }
    }
}

/// Gathers a cloud one record at a time, for readers of files. It holds 24 bytes a point at its peak.
#[derive(Clone, Debug, Default)]
pub struct CloudBuilder {
    points: Vec<[f64; 3]>,
    /// Ends at the last point whose class is not 0.
    classes: Vec<u8>,
}

impl CloudBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next record. One that is not finite is skipped, and keeps its index.
    #[inline]
    pub fn push(&mut self, point: [f64; 3], class: Option<u8>) {
        if let Some(class @ 1..) = class {
            self.classes.resize(self.points.len(), 0);
            self.classes.push(class);
        }
        self.points.push(point);
    }

    /// Indexes the records, on all cores.
    pub fn finish(self) -> Result<Cloud> {
        self.finish_with(&|_| true)
    }

    /// Indexes the records, with progress as in [`CloudOptions::progress`].
    pub fn finish_with(mut self, progress: &dyn Fn(f64) -> bool) -> Result<Cloud> {
        let mut options = CloudOptions::default().progress(progress);
        if !self.classes.is_empty() {
            self.classes.resize(self.points.len(), 0);
            options = options.classes(&self.classes);
        }
        build(Source::Owned(self.points), &options)
    }
}

pub(super) enum Source<'a> {
    Borrowed(Points<'a>),
    /// Freed from the end as it is converted.
    Owned(Vec<[f64; 3]>),
}

impl Source<'_> {
    fn points(&self) -> Points<'_> {
        match self {
            Self::Borrowed(points) => *points,
            Self::Owned(points) => points.into(),
        }
    }
}

pub(super) fn build(source: Source<'_>, options: &CloudOptions<'_>) -> Result<Cloud> {
    let records = source.points().len();
    source.points().check_count()?;
    if let Some(classes) = options.classes.filter(|classes| classes.len() != records) {
        let cause = format!("must hold one class for each of the {records} points, not {}", classes.len());
        return Err(Error::invalid("classes", cause));
    }
    options.report(0.0)?;
    let statistics = statistics::measure(source.points())?;
    let len: usize = statistics.counts.iter().sum();
    let room = len.next_multiple_of(LEAF);
    let mut columns = [Column::zeroed(room)?, Column::zeroed(room)?, Column::zeroed(room)?];
    let mut indices: Vec<u32> = zeroed(room)?;

    let axes = columns.each_mut().map(Column::values_mut);
    convert(source, &statistics, Columns { axes, numbers: &mut indices, len }, options)?;
    let mut axes = columns.each_mut().map(Column::values_mut);
    axes.iter_mut().for_each(|axis| axis[len..].fill(f32::MAX));
    let progress = |share: f64| options.report(STAGES[0] + (STAGES[1] - STAGES[0]) * share).is_ok();
    if !arrange(Columns { axes, numbers: &mut indices, len }, &progress) {
        return Err(ErrorKind::Cancelled.into());
    }
    for axis in columns.each_mut().map(Column::values_mut).into_iter().filter(|_| len > 0) {
        let last = axis[len - 1];
        axis[len..].fill(last);
    }
    indices.truncate(len);

    let rows = columns.each_ref().map(Column::rows);
    let piles = find_piles(rows);
    piles.iter().for_each(|pile| indices[pile.start * LEAF..len.min(pile.end * LEAF)].sort_unstable());
    let classes = match options.classes.filter(|classes| classes.iter().any(|&class| class != 0)) {
        Some(classes) => indices.iter().map(|&index| classes[index as usize]).collect(),
        None => Vec::new(),
    };
    let tree = grow_tree(rows, &classes, &piles);
    let (indices, Statistics { bounds, space, .. }) = (Packed::new(indices, records), statistics);
    options.report(1.0)?;
    Ok(Cloud(Arc::new(CloudData {
        tree,
        columns,
        indices,
        classes,
        piles,
        len,
        space,
        skipped: records - len,
        bounds,
    })))
}

/// Writes the finite records as offsets in the cloud's space, last part first.
fn convert(
    mut source: Source<'_>,
    statistics: &Statistics,
    mut out: Columns<'_>,
    options: &CloudOptions<'_>,
) -> Result<()> {
    let (records, level) = (source.points().len(), platform::level());
    let mut left = statistics.counts.len();
    while left > 0 {
        options.report(STAGES[0] * (1.0 - 0.5 * left as f64 / statistics.counts.len() as f64))?;
        let first = left.saturating_sub(16 * platform::threads().min(4));
        let mut parts = Vec::new();
        for number in (first..left).rev() {
            let start = out.len - statistics.counts[number];
            let [rest, part] = out.split_at(start);
            parts.push((statistics::part(number, records), part));
            out = rest;
        }
        let points = source.points();
        platform::map_parts(
            parts,
            |(range, part)| dispatch!(level, _ => convert_part(points, range, &statistics.space, part)),
        );
        if let Source::Owned(points) = &mut source {
            points.truncate(first * PART);
            // Where shrinking copies, as in wasm, doing it every round would take time squared.
            if cfg!(target_os = "linux") || points.len() < points.capacity() / 4 * 3 {
                points.shrink_to_fit();
            }
        }
        left = first;
    }
    Ok(())
}

#[inline(always)]
fn convert_part(points: Points<'_>, range: Range<usize>, space: &LocalSpace, out: Columns<'_>) {
    let (origin, scale, whole) = (space.origin.to_array(), space.unit.recip(), out.len == range.len());
    let Columns { axes: [x, y, z], numbers, .. } = out;
    let mut written = 0;
    points.batches(
        range,
        #[inline(always)]
        |start, batch| {
            let local = |at: &[f64; 3], axis: usize| ((at[axis] - origin[axis]) * scale) as f32;
            if whole {
                let run = written..written + batch.len();
                let (x, y, z) = (&mut x[run.clone()], &mut y[run.clone()], &mut z[run.clone()]);
                for (lane, at) in batch.iter().enumerate() {
                    (x[lane], y[lane], z[lane]) = (local(at, 0), local(at, 1), local(at, 2));
                }
                numbers[run].iter_mut().zip(start as u32..).for_each(|(number, index)| *number = index);
                written += batch.len();
                return;
            }
            for (at, index) in batch.iter().zip(start as u32..).filter(|(at, _)| is_finite(at)) {
                (x[written], y[written], z[written], numbers[written]) =
                    (local(at, 0), local(at, 1), local(at, 2), index);
                written += 1;
            }
        },
    );
}

pub(super) fn find_piles(rows: [&[Row]; 3]) -> Vec<Range<usize>> {
    let copies_of = |first: usize, leaf: usize| rows.iter().all(|rows| rows[leaf] == [rows[first][0]; LEAF]);
    let (mut piles, mut start) = (Vec::new(), 0);
    while start + 1 < rows[0].len() {
        // Nearly every leaf fails the first, cheap test.
        let alike = rows[0][start][0] == rows[0][start][1];
        let count = if alike { (start..rows[0].len()).take_while(|&leaf| copies_of(start, leaf)).count() } else { 0 };
        if count > 1 {
            piles.push(start..start + count);
        }
        start += count.max(1);
    }
    piles
}

pub(super) fn grow_tree(rows: [&[Row]; 3], classes: &[u8], piles: &[Range<usize>]) -> ImplicitBvh {
    let mut tree = ImplicitBvh::new(rows[0].len(), !classes.is_empty());
    tree.fit(rows[0].len(), &|leaf| {
        let pile = piles.get(piles.partition_point(|pile| pile.end <= leaf)).filter(|pile| pile.contains(&leaf));
        if pile.is_some_and(|pile| pile.start != leaf) {
            return NodeBounds::EMPTY;
        }
        let extent = Leaf { centre: rows.map(|rows| &rows[leaf]), half: None, tags: None }.extent();
        let end = pile.map_or(leaf + 1, |pile| pile.end);
        let classes = classes.get(leaf * LEAF..classes.len().min(end * LEAF)).unwrap_or_default();
        NodeBounds { layers: classes.iter().fold(0, |union, &class| union | CloudData::class_bit(class)), ..extent }
    });
    tree
}
