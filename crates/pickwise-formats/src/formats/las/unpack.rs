//! Unpacks LAZ chunks, many at once.

use std::io::Cursor;

use laz::DecompressionSelection as Selection;
use laz::record::{LayeredPointRecordDecompressor, RecordDecompressor, SequentialPointRecordDecompressor};

use super::chunks::{Chunk, Packing, unknown_packing};
use super::header::Header;
use crate::input::Input;
use crate::output::{Batch, Output};
use crate::parse::guard::guarded;
use crate::parse::scalar::u32_at;
use crate::parse::threads;
use crate::{Result, WarningKind};

/// The most points that are held unpacked. Chunks too large for two of them to fit are streamed, on one core.
const MOST_AT_ONCE: u64 = 1 << 21;

/// Records that are unpacked in one step: few enough to stay in the cache until they are decoded.
const STEP: u64 = 512;

const WHAT: &str = "the packed point data";

pub(super) fn read(input: &Input<'_>, header: &Header, output: &mut Output<'_>) -> Result<()> {
    if header.count == 0 && header.end - header.start < header.layout.size as u64 + 8 {
        return Ok(());
    }
    let packing = Packing::read(input, header)?;
    output.expect(header.count)?;
    if packing.least_points > header.count {
        output.warn(WarningKind::Mismatch, header.undercount(packing.least_points));
    }
    let colours = output.options.colours;
    // LAS 1.4 packs fields apart, so those that are not needed cost nothing.
    let selection = Selection(
        Selection::Z | Selection::CLASSIFICATION | Selection::FLAGS | if colours { Selection::RGB } else { 0 },
    );
    let packed = packing.chunks.iter().map(|&chunk| Ok((chunk, input.bytes(chunk.start, chunk.bytes, WHAT)?)));
    let unpack =
        |(chunk, bytes): (Chunk, Vec<u8>), batch: &mut Batch, pass_on: &mut dyn FnMut(&mut Batch) -> Result<()>| {
            let mut unpacker = Unpacker::new(&bytes, chunk, header, &packing, selection)?;
            while let Some(records) = unpacker.step()? {
                header.layout.decode(records, colours, batch);
                pass_on(batch)?;
            }
            Ok(())
        };
    let largest = packing.chunks.iter().map(|chunk| chunk.points).max().unwrap_or(1);
    let ahead = threads::pieces_at_once().min((MOST_AT_ONCE / largest) as usize).min(packing.chunks.len());
    if ahead <= 1 {
        let mut batch = Batch::default();
        for chunk in packed {
            unpack(chunk?, &mut batch, &mut |batch| output.flush_if_full(batch))?;
        }
        return output.flush(&mut batch);
    }
    let whole = |chunk: (Chunk, Vec<u8>)| {
        let mut batch = Batch { points: Vec::with_capacity(chunk.0.points as usize), ..Batch::default() };
        unpack(chunk, &mut batch, &mut |_| Ok(())).map(|()| batch)
    };
    threads::stream(packed, ahead, whole, |batch| output.flush(&mut batch?))
}

/// Hands over the bytes of the records at some indices, which are in ascending order and below the header's count.
pub(super) fn each_raw(
    input: &Input<'_>,
    header: &Header,
    indices: &[u32],
    take: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let (packing, size) = (Packing::read(input, header)?, header.layout.size);
    let (mut indices, mut end) = (indices.iter().map(|&index| u64::from(index)).peekable(), 0);
    for &chunk in &packing.chunks {
        let mut first = end;
        end += chunk.points;
        if indices.peek().is_none_or(|&index| index >= end) {
            continue;
        }
        let bytes = input.bytes(chunk.start, chunk.bytes, WHAT)?;
        let mut unpacker = Unpacker::new(&bytes, chunk, header, &packing, Selection::all())?;
        while indices.peek().is_some_and(|&index| index < end)
            && let Some(records) = unpacker.step()?
        {
            while let Some(index) = indices.next_if(|&index| index < end.min(first + STEP)) {
                take(&records[(index - first) as usize * size..][..size])?;
            }
            first += STEP;
        }
    }
    if indices.next().is_some() {
        refuse!(Invalid, "the file's chunks hold fewer points than its header claims");
    }
    Ok(())
}

type Packed<'a> = Cursor<&'a [u8]>;

struct Unpacker<'a> {
    decoder: Box<dyn RecordDecompressor<Packed<'a>> + 'a>,
    records: Vec<u8>,
    size: usize,
    left: u64,
}

impl<'a> Unpacker<'a> {
    fn new(bytes: &'a [u8], chunk: Chunk, header: &Header, packing: &Packing, selection: Selection) -> Result<Self> {
        let size = header.layout.size;
        let mut decoder: Box<dyn RecordDecompressor<Packed<'a>>> = if packing.layers > 0 {
            check_layers(bytes, chunk, size, packing.layers)?;
            Box::new(LayeredPointRecordDecompressor::new(Cursor::new(bytes)))
        } else {
            Box::new(SequentialPointRecordDecompressor::new(Cursor::new(bytes)))
        };
        guarded(WHAT, || decoder.set_fields_from(packing.vlr.items()).map_err(unknown_packing))?;
        decoder.set_selection(selection);
        Ok(Self { decoder, records: Vec::new(), size, left: chunk.points })
    }

    /// The next [`STEP`] records, or the rest.
    fn step(&mut self) -> Result<Option<&[u8]>> {
        let count = self.left.min(STEP);
        self.left -= count;
        self.records.resize(count as usize * self.size, 0);
        guarded(WHAT, || {
            self.decoder.decompress_many(&mut self.records).map_err(|_| {
                fault!(
                    Invalid,
                    "{WHAT} ends early: the file is cut short or damaged, or its header claims too many points"
                )
            })
        })?;
        Ok((count > 0).then_some(&self.records))
    }
}

/// After its first record, a layered chunk states its point count and each layer's size, which `laz` allocates unchecked.
fn check_layers(bytes: &[u8], chunk: Chunk, record_size: usize, layers: usize) -> Result<()> {
    let Some((counts, rest)) = bytes.get(record_size..).and_then(|rest| rest.split_at_checked(4 + 4 * layers)) else {
        refuse!(Invalid, "a chunk of {} bytes is too short for its own header", bytes.len());
    };
    let claimed: u64 = (1..=layers).map(|i| u64::from(u32_at(counts, 4 * i))).sum();
    if claimed > rest.len() as u64 {
        refuse!(Invalid, "a chunk of {} bytes claims to hold {claimed}", bytes.len());
    } else if u64::from(u32_at(counts, 0)) < chunk.points {
        refuse!(Invalid, "the header claims {} points in a chunk that holds {}", chunk.points, u32_at(counts, 0));
    }
    Ok(())
}
