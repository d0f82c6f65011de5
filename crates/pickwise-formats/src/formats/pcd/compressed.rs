//! `binary_compressed`: one LZF block that holds each field of all points before the next field.

use super::header::{Column, Header};
use super::lzf::{BEST_RATIO, Lzf};
use crate::Result;
use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::packed::stored_as;
use crate::parse::roles::Roles;
use crate::parse::scalar::{ByteOrder, u32_at};

/// The block, and how many bytes of each point each column takes in it.
fn open<'a>(input: &'a Input<'a>, header: &Header) -> Result<(Lzf<'a>, Vec<usize>)> {
    let lens = input.bytes(header.start, 8, "the compressed block's header")?;
    let (packed, unpacked) = (u64::from(u32_at(&lens, 0)), u64::from(u32_at(&lens, 4)));
    if !input.holds(header.start + 8, packed) {
        refuse!(Invalid, "the file is cut short: its compressed block claims {packed} bytes, of {} in all", input.len);
    } else if unpacked > packed * BEST_RATIO {
        refuse!(Invalid, "a compressed block of {packed} bytes claims to unpack to {unpacked}");
    }
    // PCL leaves padding out of the block, and other writers keep it.
    for keeps_padding in [true, false] {
        let size = |column: &Column| if keeps_padding || !column.is_padding() { column.size() } else { 0 };
        let sizes: Vec<usize> = header.columns.iter().map(size).collect();
        if header.points.checked_mul(sizes.iter().sum::<usize>() as u64) == Some(unpacked) {
            return Ok((Lzf::new(input.window(header.start + 8), packed), sizes));
        }
    }
    let (points, size) = (header.points, header.size());
    refuse!(
        Invalid,
        "the header claims {points} points of {size} bytes, but the compressed block holds {unpacked} bytes"
    )
}

/// Each field that is needed gets a reader of its own, so that the block is never held whole.
pub(super) fn read(input: &Input<'_>, header: &Header, roles: &Roles, output: &mut Output<'_>) -> Result<()> {
    let (mut block, sizes) = open(input, header)?;
    output.expect(header.points)?;
    let (needed, mut readers) = (roles.fields(), Vec::new());
    for (field, &size) in sizes.iter().enumerate() {
        readers.push(needed.contains(&field).then(|| Box::new(block.clone())));
        block.skip(header.points * size as u64)?;
        output.report()?;
    }
    let widest = needed.iter().map(|&field| sizes[field]).max().unwrap_or(1);
    let scalars: Vec<_> = header.columns.iter().enumerate().map(|(i, c)| stored_as(c.scalar, i, roles)).collect();
    let (mut batch, mut left) = (Batch::default(), header.points);
    while left > 0 {
        let count = left.min((1_usize << 18).div_ceil(widest) as u64) as usize;
        let runs = readers.iter_mut().zip(&sizes).map(|(reader, size)| match reader {
            Some(reader) => reader.take(count * size),
            None => Ok(&[][..]),
        });
        let runs = runs.collect::<Result<Vec<_>>>()?;
        for i in 0..count {
            roles.push(&mut batch, |field| scalars[field].read(&runs[field][i * sizes[field]..], ByteOrder::Little));
        }
        output.flush(&mut batch)?;
        left -= count as u64;
    }
    Ok(())
}

/// Hands over the points at some indices in ascending order, as a `binary` file would hold them.
pub(super) fn records(
    input: &Input<'_>,
    header: &Header,
    indices: &[u64],
    take: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    if indices.is_empty() {
        return Ok(());
    }
    let ((mut block, sizes), mut start) = (open(input, header)?, 0);
    let mut records = vec![0; indices.len() * header.size()];
    for (column, size) in header.columns.iter().zip(sizes) {
        let mut next = 0;
        for (&index, record) in indices.iter().zip(records.chunks_exact_mut(header.size())) {
            block.skip((index - std::mem::replace(&mut next, index + 1)) * size as u64)?;
            record[start..start + size].copy_from_slice(block.take(size)?);
        }
        block.skip((header.points - next) * size as u64)?;
        start += column.size();
    }
    records.chunks_exact(header.size()).try_for_each(take)
}
