//! How a LAZ file is packed, and where its chunks lie. All of it is checked, because `laz` believes what it is told.

use laz::laszip::ChunkTable;
use laz::{LazItemType, LazVlr};

use super::header::Header;
use crate::Result;
use crate::input::Input;
use crate::parse::guard::guarded;
use crate::parse::scalar::{u16_at, u32_at, u64_at};

/// Each extra byte costs the decoder kilobytes of statistics.
const MOST_EXTRA_BYTES: usize = 1024;

/// The coder spends more than a hundredth of a bit even on a point that repeats the last.
const MOST_POINTS_A_BYTE: u64 = 4096;

/// Points that unpack independently of all others.
#[derive(Clone, Copy)]
pub(super) struct Chunk {
    pub start: u64,
    pub bytes: u64,
    pub points: u64,
}

pub(super) struct Packing {
    pub vlr: LazVlr,
    /// Into how many separately packed layers a chunk splits its fields; none before LAS 1.4.
    pub layers: usize,
    /// Just enough chunks for the header's count, none of them empty.
    pub chunks: Vec<Chunk>,
    /// How many points the chunk table promises at least.
    pub least_points: u64,
}

impl Packing {
    pub fn read(input: &Input<'_>, header: &Header) -> Result<Self> {
        const UNCHUNKED: u16 = 1;
        let Some(description) = header.vlr("laszip encoded", 22204) else {
            refuse!(Invalid, "the points are marked as packed, but the LASzip record that says how is missing");
        };
        let vlr = LazVlr::from_buffer(description).map_err(unknown_packing)?;
        let layers = count_layers(&vlr, header)?;
        let mut packing = Self { vlr, layers, chunks: Vec::new(), least_points: 0 };
        if u16_at(description, 0) == UNCHUNKED {
            // LASzip before 2.0 packed the whole file in one run.
            packing
                .add(Chunk { start: header.start, bytes: header.end - header.start, points: header.count }, header)?;
        } else {
            packing.read_table(input, header)?;
        }
        Ok(packing)
    }

    fn read_table(&mut self, input: &Input<'_>, header: &Header) -> Result<()> {
        let first = header.start + 8;
        let mut table_start = u64_at(&input.bytes(header.start, 8, "the chunk table's position")?, 0);
        if table_start == u64::MAX {
            // A writer that cannot seek puts the position at the end.
            table_start = u64_at(&input.bytes(input.len - 8, 8, "the chunk table's position")?, 0);
        }
        if table_start < first {
            refuse!(Invalid, "the file was never finished: it has no chunk table; `laszip` may rescue the points");
        }
        let listed = u64::from(u32_at(&input.bytes(table_start, 8, "the start of the chunk table")?, 4));
        // A chunk opens with one record as it is. Some writers close the table with an empty one.
        if listed > (table_start - first) / header.layout.size as u64 + 2 {
            refuse!(Invalid, "the chunk table claims {listed} chunks, more than the file's bytes can hold");
        }
        let variable = self.vlr.uses_variable_size_chunks();
        let table = guarded("the chunk table", || {
            ChunkTable::read(&mut input.buffered(table_start), variable)
                .map_err(|_| fault!(Invalid, "the file is cut short in its chunk table"))
        })?;
        let (mut start, mut left) = (first, header.count);
        let mut room: u64 = 0;
        for entry in &table {
            if entry.byte_count > table_start - start {
                refuse!(Invalid, "the chunk table claims a chunk of {} bytes that is not there", entry.byte_count);
            }
            if entry.byte_count >= header.layout.size as u64 {
                let points = if variable { entry.point_count } else { self.vlr.chunk_size().into() };
                // With chunks of one size, only the header knows how full the last is.
                self.least_points = room.saturating_add(if variable { points } else { 1 });
                room = room.saturating_add(points);
                self.add(Chunk { start, bytes: entry.byte_count, points: points.min(left) }, header)?;
                left -= points.min(left);
            }
            start += entry.byte_count;
        }
        if left > 0 {
            refuse!(Invalid, "the header claims {} points, but the file's chunks hold at most {room}", header.count);
        }
        Ok(())
    }

    fn add(&mut self, chunk: Chunk, header: &Header) -> Result<()> {
        if chunk.points / MOST_POINTS_A_BYTE > chunk.bytes {
            refuse!(Invalid, "the header claims {} points, more than the file's bytes can hold", header.count);
        }
        self.chunks.extend((chunk.points > 0).then_some(chunk));
        Ok(())
    }
}

pub(super) fn unknown_packing(cause: impl std::fmt::Display) -> crate::Error {
    fault!(
        Unsupported,
        "this LASzip packing cannot be read ({cause}); convert the file with `laszip -i in.laz -o out.las`"
    )
}

/// How many layers a chunk has. Refuses packed items of the wrong size, or that do not add up to one record.
fn count_layers(vlr: &LazVlr, header: &Header) -> Result<usize> {
    let layout = &header.layout;
    if layout.extra_bytes() > MOST_EXTRA_BYTES {
        refuse!(Limit, "{} extra bytes a point are past the limit of {MOST_EXTRA_BYTES} in LAZ", layout.extra_bytes());
    }
    let (mut layers, mut total) = (0, 0);
    for (index, item) in vlr.items().iter().enumerate() {
        let (size, own_layers, is_core) = match item.item_type() {
            LazItemType::Point10 => (20, 0, true),
            LazItemType::GpsTime => (8, 0, false),
            LazItemType::RGB12 => (6, 0, false),
            LazItemType::WavePacket13 => (29, 0, false),
            LazItemType::Byte(size) => (size, 0, false),
            LazItemType::Point14 => (30, 9, true),
            LazItemType::RGB14 => (6, 1, false),
            LazItemType::RGBNIR14 => (8, 2, false),
            LazItemType::WavePacket14 => (29, 1, false),
            LazItemType::Byte14(size) => (size, size, false),
        };
        if size == 0 || size != item.size() || is_core != (index == 0) || (own_layers > 0) != layout.is_extended() {
            refuse!(Invalid, "the LASzip record does not fit the header's point format");
        }
        (layers, total) = (layers + usize::from(own_layers), total + usize::from(size));
    }
    if total != layout.size {
        refuse!(Invalid, "the LASzip record packs {total} bytes a point, but the header says {}", layout.size);
    }
    Ok(layers)
}
