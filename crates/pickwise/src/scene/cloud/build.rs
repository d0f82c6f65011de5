//! Builds a cloud from the caller's array, or from a stream of records.

use std::ops::Range;

use super::super::Points;
use super::Cloud;
use super::convert::{Unsorted, convert};
use super::data::{CloudData, Column};
use super::statistics::{self, Statistics};
use crate::bvh::{ImplicitBvh, LEAF, Leaf, NodeBounds, Packed, Row, arrange};
use crate::platform::zeroed;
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

pub(super) enum Source<'a> {
    Borrowed(Points<'a>),
    /// Freed from the end as it is converted.
    Owned(Vec<[f64; 3]>),
}

impl Source<'_> {
    pub(super) fn points(&self) -> Points<'_> {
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
    let statistics = statistics::measure(&source.points())?;
    let unsorted = convert(source, &statistics, &|share| options.report(STAGES[0] * (1.0 + share) / 2.0))?;
    let total = unsorted.iter().map(|shell| shell.len).sum::<usize>().max(1) as f64;
    let (mut shells, mut done) = (Vec::new(), 0.0);
    for (number, mut shell) in unsorted.into_iter().enumerate().filter(|(number, it)| *number == 0 || it.len > 0) {
        let len = shell.len as f64;
        let progress =
            |share: f64| options.report(STAGES[0] + (STAGES[1] - STAGES[0]) * (done + len * share) / total).is_ok();
        let piles = sort(&mut shell, &progress)?;
        shells.push(index(shell, &piles, (&statistics, number), options.classes, records)?);
        done += len;
    }
    options.report(1.0)?;
    Ok(Cloud::of_shells(shells, statistics.bounds))
}

/// Puts points in tree order, and gives the piles among them.
pub(super) fn sort(shell: &mut Unsorted, progress: &dyn Fn(f64) -> bool) -> Result<Vec<Range<usize>>> {
    let len = shell.len;
    shell.columns.iter_mut().for_each(|column| column.values_mut()[len..].fill(f32::MAX));
    if !arrange(shell.as_columns(), progress) {
        return Err(ErrorKind::Cancelled.into());
    }
    for axis in shell.columns.each_mut().map(Column::values_mut).into_iter().filter(|_| len > 0) {
        let last = axis[len - 1];
        axis[len..].fill(last);
    }
    shell.indices.truncate(len);
    let piles = find_piles(shell.columns.each_ref().map(Column::rows));
    piles.iter().for_each(|pile| shell.indices[pile.start * LEAF..len.min(pile.end * LEAF)].sort_unstable());
    Ok(piles)
}

fn index(
    Unsorted { columns, indices, len }: Unsorted,
    piles: &[Range<usize>],
    (statistics, shell): (&Statistics, usize),
    by_index: Option<&[u8]>,
    records: usize,
) -> Result<CloudData> {
    let by_index = by_index.filter(|classes| classes.iter().any(|&class| class != 0)).unwrap_or_default();
    let mut classes: Vec<u8> = zeroed(by_index.len().min(len))?;
    classes.iter_mut().zip(&indices).for_each(|(class, &index)| *class = by_index[index as usize]);
    let rows = columns.each_ref().map(Column::rows);
    let mut tree = ImplicitBvh::new(rows[0].len(), !classes.is_empty());
    tree.fit(rows[0].len(), &|leaf| leaf_bounds(rows, &classes, piles, leaf));
    let (indices, classes, piles) = (Packed::new(indices, records), classes.into(), piles.to_vec());
    let (space, probes) = (statistics.shells.space(shell), statistics.probes(shell as u8));
    Ok(CloudData { tree, columns, indices, classes, piles, len, space, records, probes, coarsest: Default::default() })
}

fn find_piles(rows: [&[Row]; 3]) -> Vec<Range<usize>> {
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

/// What the tree records of a leaf.
pub(super) fn leaf_bounds(rows: [&[Row]; 3], classes: &[u8], piles: &[Range<usize>], leaf: usize) -> NodeBounds {
    let pile = piles.get(piles.partition_point(|pile| pile.end <= leaf)).filter(|pile| pile.contains(&leaf));
    if pile.is_some_and(|pile| pile.start != leaf) {
        return NodeBounds::EMPTY;
    }
    let extent = Leaf { centre: rows.map(|rows| &rows[leaf]), half: None, tags: None }.extent();
    let end = pile.map_or(leaf + 1, |pile| pile.end);
    let classes = classes.get(leaf * LEAF..classes.len().min(end * LEAF)).unwrap_or_default();
    NodeBounds { layers: classes.iter().fold(0, |union, &class| union | CloudData::class_bit(class)), ..extent }
}
