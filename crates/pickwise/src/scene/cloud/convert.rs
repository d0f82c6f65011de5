//! The second pass over a cloud's records: it deals them out to their shells, as `f32` offsets.

use std::ops::Range;

use super::super::Points;
use super::build::Source;
use super::data::Column;
use super::shells::Shells;
use super::statistics::{self, PART, Statistics, is_finite};
use crate::Result;
use crate::bvh::{Columns, LEAF};
use crate::platform::{self, zeroed};

/// The points of one shell, and the index of each, in arrays of whole leaves.
pub(super) struct Unsorted {
    pub(super) columns: [Column; 3],
    pub(super) indices: Vec<u32>,
    pub(super) len: usize,
}

impl Unsorted {
    pub(super) fn zeroed(len: usize) -> Result<Self> {
        let room = len.next_multiple_of(LEAF);
        let columns = [Column::zeroed(room)?, Column::zeroed(room)?, Column::zeroed(room)?];
        Ok(Self { columns, indices: zeroed(room)?, len })
    }

    pub(super) fn as_columns(&mut self) -> Columns<'_> {
        Columns { axes: self.columns.each_mut().map(Column::values_mut), numbers: &mut self.indices, len: self.len }
    }
}

/// Which shell each record is in.
struct Membership {
    /// Empty when there is only the bulk.
    shell_of: Vec<u8>,
    /// By part, and then by shell.
    counts: Vec<Vec<usize>>,
}

impl Membership {
    fn of(points: Points<'_>, Statistics { counts, shells, .. }: &Statistics) -> Result<Self> {
        if shells.len() == 1 {
            return Ok(Self { shell_of: Vec::new(), counts: counts.iter().map(|&count| vec![count]).collect() });
        }
        let mut shell_of: Vec<u8> = zeroed(points.len())?;
        let counts = platform::map_parts(shell_of.chunks_mut(PART).enumerate().collect(), |(part, shell_of)| {
            let mut counts = vec![0; shells.len()];
            for (at, shell) in shell_of.iter_mut().enumerate() {
                *shell = shells.of(&points.get(part * PART + at));
                counts.get_mut(usize::from(*shell)).into_iter().for_each(|count| *count += 1);
            }
            counts
        });
        Ok(Self { shell_of, counts })
    }

    /// The shell of a finite record.
    #[inline(always)]
    fn get(&self, index: usize) -> u8 {
        self.shell_of.get(index).copied().unwrap_or(0)
    }
}

/// Gives each shell's points. `report` gets the share done.
pub(super) fn convert(
    source: Source<'_>,
    statistics: &Statistics,
    report: &dyn Fn(f64) -> Result<()>,
) -> Result<Vec<Unsorted>> {
    let (records, members) = (source.points().len(), Membership::of(source.points(), statistics)?);
    let (borrowed, mut narrowed, shells) = match source {
        Source::Borrowed(points) => (Some(points), Vec::new(), statistics.shells.clone()),
        Source::Owned(points) => (None, narrow(points, &statistics.shells, &members), statistics.shells.identity()),
    };
    let total = |shell: usize| members.counts.iter().map(|counts| counts[shell]).sum();
    let mut all = (0..shells.len()).map(|shell| Unsorted::zeroed(total(shell))).collect::<Result<Vec<_>>>()?;

    // The last part goes first, so that the source can be freed from its end.
    let mut outs: Vec<Columns<'_>> = all.iter_mut().map(Unsorted::as_columns).collect();
    let mut left = members.counts.len();
    while left > 0 {
        report(1.0 - left as f64 / members.counts.len() as f64)?;
        let first = left.saturating_sub(16 * platform::threads().min(4));
        let mut parts = Vec::new();
        for number in (first..left).rev() {
            let tails: Vec<Columns<'_>>;
            (outs, tails) = outs.into_iter().zip(&members.counts[number]).map(split_tail).unzip();
            parts.push((statistics::part(number, records), tails));
        }
        let points = borrowed.unwrap_or_else(|| bytemuck::cast_slice::<_, [f32; 3]>(&narrowed).into());
        platform::map_parts(
            parts,
            |(range, outs)| dispatch!(platform::level(), _ => deal(points, range, &shells, &members, outs)),
        );
        narrowed.truncate(first * PART / 2);
        // Where shrinking copies, as in wasm, doing it every round would take time squared.
        if cfg!(target_os = "linux") || narrowed.len() < narrowed.capacity() / 4 * 3 {
            narrowed.shrink_to_fit();
        }
        left = first;
    }
    Ok(all)
}

fn split_tail<'a>((out, &count): (Columns<'a>, &usize)) -> (Columns<'a>, Columns<'a>) {
    let start = out.len - count;
    out.split_at(start).into()
}

/// Stores the points in the first half of their own memory, two to an element, and frees the rest. That makes room
/// for the columns, so that a build never sets aside both in full.
fn narrow(mut points: Vec<[f64; 3]>, shells: &Shells, members: &Membership) -> Vec<[f64; 3]> {
    let (len, in_bulk, mut batch) = (points.len(), shells.in_bulk(), [[0.0; 3]; 256]);
    dispatch!(platform::level(), _ => {
        for start in (0..len).step_by(batch.len()) {
            let range = start..len.min(start + batch.len());
            let stored = batch.iter_mut().zip(&points[range.clone()]);
            match shells.len() {
                1 => stored.for_each(|(out, at)| *out = in_bulk(at)),
                _ => stored.zip(start..).for_each(|((out, at), index)| *out = shells.store(at, members.get(index))),
            }
            bytemuck::cast_slice_mut::<_, [f32; 3]>(&mut points)[range.clone()].copy_from_slice(&batch[..range.len()]);
        }
    });
    points.truncate(len.div_ceil(2));
    points.shrink_to_fit();
    points
}

#[inline(always)]
fn deal(points: Points<'_>, range: Range<usize>, shells: &Shells, members: &Membership, mut outs: Vec<Columns<'_>>) {
    let (in_bulk, all_in_bulk) = (shells.in_bulk(), outs[0].len == range.len());
    let mut written = vec![0; outs.len()];
    points.batches(
        range,
        #[inline(always)]
        |start, batch| {
            if all_in_bulk {
                let (Columns { axes: [x, y, z], numbers, .. }, run) =
                    (&mut outs[0], written[0]..written[0] + batch.len());
                let (x, y, z) = (&mut x[run.clone()], &mut y[run.clone()], &mut z[run.clone()]);
                for (lane, at) in batch.iter().enumerate() {
                    [x[lane], y[lane], z[lane]] = in_bulk(at);
                }
                numbers[run].iter_mut().zip(start as u32..).for_each(|(number, index)| *number = index);
                written[0] += batch.len();
                return;
            }
            for (at, index) in batch.iter().zip(start..).filter(|(at, _)| is_finite(at)) {
                let shell = members.get(index);
                let (Columns { axes: [x, y, z], numbers, .. }, lane) =
                    (&mut outs[usize::from(shell)], &mut written[usize::from(shell)]);
                [x[*lane], y[*lane], z[*lane]] = if shell == 0 { in_bulk(at) } else { shells.store(at, shell) };
                numbers[*lane] = index as u32;
                *lane += 1;
            }
        },
    );
}
