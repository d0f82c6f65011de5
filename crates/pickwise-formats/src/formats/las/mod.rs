//! LAS 1.0 to 1.4 and LAZ, after the ASPRS specification.
//!
//! The header and the records are read here, since every count in them has to be checked before it is believed; the
//! `laz` crate unpacks the chunks.

mod chunks;
mod crs;
mod header;
mod point;
mod unpack;

use header::Header;

use crate::input::Input;
use crate::output::{Batch, Output};
use crate::{Field, ReadOptions, Result, WarningKind};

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

pub(super) fn record(input: &Input<'_>, index: u64, _: &ReadOptions<'_>) -> Result<Option<Vec<Field>>> {
    let header = Header::read(input)?;
    if index >= header.count {
        return Ok(None);
    }
    let size = header.layout.size as u64;
    let bytes = if header.compressed {
        unpack::record(input, &header, index)?
    } else {
        input.bytes(header.start.saturating_add(index.saturating_mul(size)), size, "the point")?
    };
    Ok(Some(header.layout.fields(&bytes, header.vlr("LASF_Spec", 4).unwrap_or_default())))
}
