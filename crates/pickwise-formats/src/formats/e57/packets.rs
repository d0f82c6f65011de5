//! A scan's records: a stream of bits for each field, split over packets of up to 64 KB.

use super::pages::Pages;
use super::scan::{Coding, Scan};
use crate::Result;
use crate::input::Input;
use crate::parse::scalar::{array, u16_at, u64_at};

/// The most records that are decoded at once.
const STEP: u64 = 4096;

pub(super) struct Packets<'a> {
    pages: Pages<'a>,
    /// The bytes of the section that are not yet read.
    room: u64,
    /// The records that are not yet decoded.
    left: u64,
    /// `None` for a field that is not wanted.
    streams: Vec<Option<Stream>>,
}

struct Stream {
    coding: Coding,
    bytes: Vec<u8>,
    /// The bits of `bytes` that are already decoded.
    used: usize,
    values: Vec<f64>,
}

impl<'a> Packets<'a> {
    pub fn open(input: &'a Input<'a>, scan: &Scan, is_wanted: impl Fn(usize) -> bool) -> Result<Self> {
        const RECORDS: u8 = 1;
        let head: [u8; 32] = array(Pages::new(input, scan.start)?.take(32)?, 0);
        if head[0] != RECORDS {
            refuse!(Invalid, "a scan's points are not at byte {}, where the XML says", scan.start);
        }
        let stream = |coding: Coding| Stream { coding, bytes: Vec::new(), used: 0, values: Vec::new() };
        let streams = scan.columns.iter().enumerate().map(|(i, column)| is_wanted(i).then(|| stream(column.coding)));
        let (room, pages) = (u64_at(&head, 8).saturating_sub(32), Pages::new(input, u64_at(&head, 16))?);
        Ok(Self { pages, room, left: scan.count, streams: streams.collect() })
    }

    /// Decodes the next records, and says how many they are: none after the last.
    pub fn advance(&mut self) -> Result<usize> {
        loop {
            let count = self.streams.iter().flatten().map(Stream::ready).fold(self.left.min(STEP), u64::min);
            if count > 0 || self.left == 0 {
                self.streams.iter_mut().flatten().for_each(|stream| stream.decode(count as usize));
                self.left -= count;
                return Ok(count as usize);
            }
            self.read_packet()?;
        }
    }

    /// A wanted field's value in one of the current records.
    #[inline]
    pub fn value(&self, column: usize, record: usize) -> f64 {
        self.streams[column].as_ref().map_or(f64::NAN, |stream| stream.values[record])
    }

    fn read_packet(&mut self) -> Result<()> {
        const DATA: u8 = 1;
        let damaged = || fault!(Invalid, "a packet of points is damaged");
        if self.room < 4 {
            refuse!(Invalid, "a scan's data ends {} points before the count that it claims", self.left);
        }
        let head: [u8; 4] = array(self.pages.take(4)?, 0);
        let len = usize::from(u16_at(&head, 2)) + 1;
        self.room = self.room.saturating_sub(len as u64);
        let packet = self.pages.take(len.checked_sub(4).ok_or_else(damaged)?)?;
        match head[0] {
            DATA => {}
            // An index, or a filler.
            0 | 2 => return Ok(()),
            _ => return Err(damaged()),
        }
        let (lens, mut data) = packet.split_at_checked(2 + 2 * self.streams.len()).ok_or_else(damaged)?;
        if usize::from(u16_at(lens, 0)) != self.streams.len() {
            refuse!(Invalid, "a packet has {} fields, but its scan has {}", u16_at(lens, 0), self.streams.len());
        }
        for (i, stream) in self.streams.iter_mut().enumerate() {
            let own = data.split_off(..usize::from(u16_at(lens, 2 + 2 * i))).ok_or_else(damaged)?;
            stream.iter_mut().for_each(|stream| stream.append(own));
        }
        Ok(())
    }
}

impl Stream {
    fn append(&mut self, bytes: &[u8]) {
        if self.used / 8 > self.bytes.len() / 2 {
            self.bytes.drain(..self.used / 8);
            self.used %= 8;
        }
        self.bytes.extend_from_slice(bytes);
    }

    /// How many values can be decoded. A field with only one possible value takes no bits.
    fn ready(&self) -> u64 {
        ((8 * self.bytes.len() - self.used) as u64).checked_div(self.coding.bits().into()).unwrap_or(u64::MAX)
    }

    fn decode(&mut self, count: usize) {
        let (bits, len) = (self.coding.bits() as usize, self.bytes.len());
        // Room for a wide read at the last value.
        self.bytes.extend([0; 16]);
        let stored = (0..count)
            .map(|i| self.used + i * bits)
            .map(|at| (u128::from_le_bytes(array(&self.bytes, at / 8)) >> (at % 8) & ((1 << bits) - 1)) as u64);
        self.values.clear();
        self.values.extend(stored.map(|stored| match self.coding {
            Coding::Single => f32::from_bits(stored as u32).into(),
            Coding::Double => f64::from_bits(stored),
            Coding::Integer { least, scale, offset, .. } => least.wrapping_add_unsigned(stored) as f64 * scale + offset,
            Coding::Other => f64::NAN,
        }));
        self.bytes.truncate(len);
        self.used += count * bits;
    }
}
