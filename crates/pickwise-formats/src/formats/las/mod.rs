//! LAS 1.0 to 1.4 and LAZ, after the ASPRS specification.
//!
//! The header and the records are read here, since every count in them has to be checked before it is believed; the
//! `laz` crate unpacks the chunks.

mod chunks;
mod crs;
mod header;
mod point;
mod unpack;
pub(super) mod write;

use header::Header;

use super::TakeFields;
use crate::input::Input;
use crate::output::{Batch, Output};
use crate::read::no_record;
use crate::{ReadOptions, Result, WarningKind};

pub(super) fn read(input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    let header = Header::read(input)?;
    if let Some(long) = header.overruled_count {
        let message = format!("the header counts both {} and {long} points; the first was taken", header.count);
        output.warn(WarningKind::Mismatch, message);
    }
    output.colours_are_integers();
    if header.compressed {
        unpack::read(input, &header, output)?
    } else {
        read_plain(input, &header, output)?
    }
    // Files are often reprojected and keep their old label, so the values have to look like degrees too.
    if output.could_be_degrees() && crs::is_in_degrees(&header) {
        output.warn_of_degrees();
    }
    Ok(())
}

fn read_plain(input: &Input<'_>, header: &Header, output: &mut Output<'_>) -> Result<()> {
    const BLOCK: u64 = 1 << 20;
    let size = header.layout.size as u64;
    input.check_claim(header.count, "points", size, header.start)?;
    let room = (header.end - header.start) / size;
    if header.count > room {
        refuse!(Invalid, "the header claims {} points, but other data begins after {room}", header.count);
    } else if header.count < room {
        output.warn(WarningKind::Mismatch, header.undercount(room));
    }
    output.expect(header.count)?;
    let mut batch = Batch::default();
    let mut done = 0;
    while done < header.count {
        let count = (BLOCK / size).min(header.count - done);
        let bytes = input.bytes(header.start + done * size, count * size, "the points")?;
        header.layout.decode(&bytes, output.options.colours, &mut batch);
        output.flush(&mut batch)?;
        done += count;
    }
    Ok(())
}

pub(super) fn records(input: &Input<'_>, indices: &[u32], _: &ReadOptions<'_>, take: TakeFields<'_>) -> Result<()> {
    let header = Header::read(input)?;
    let descriptors = header.vlr("LASF_Spec", 4).unwrap_or_default();
    each_raw(input, &header, indices, &mut |record| take(header.layout.fields(record, descriptors)))
}

/// Hands over the bytes of the records at some indices, which are in ascending order.
fn each_raw(
    input: &Input<'_>,
    header: &Header,
    indices: &[u32],
    take: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    const BLOCK: u32 = 4096;
    if let Some(&index) = indices.last().filter(|&&index| u64::from(index) >= header.count) {
        return Err(no_record(index));
    } else if header.compressed {
        return unpack::each_raw(input, header, indices, take);
    }
    let size = header.layout.size;
    for run in indices.chunk_by(|a, b| a / BLOCK == b / BLOCK) {
        let (start, count) = (header.start + u64::from(run[0]) * size as u64, run[run.len() - 1] - run[0] + 1);
        let bytes = input.bytes(start, u64::from(count) * size as u64, "the points")?;
        run.iter().try_for_each(|index| take(&bytes[(index - run[0]) as usize * size..][..size]))?;
    }
    Ok(())
}
