//! Marc Lehmann's LZF, unpacked as a stream: a block may be gigabytes long, but a copy reaches back only 8 KB.

use crate::Result;
use crate::input::Window;

const REACH: usize = 1 << 13;

/// Three bytes stand for at most 264.
pub(super) const BEST_RATIO: u64 = 88;

#[derive(Clone)]
pub(super) struct Lzf<'a> {
    source: Window<'a>,
    packed_left: u64,
    /// The bytes that a copy can reach, then from `start` those not yet taken.
    bytes: Vec<u8>,
    start: usize,
}

impl<'a> Lzf<'a> {
    pub fn new(source: Window<'a>, packed_len: u64) -> Self {
        Self { source, packed_left: packed_len, bytes: Vec::new(), start: 0 }
    }

    pub fn take(&mut self, len: usize) -> Result<&[u8]> {
        let spent = self.start.saturating_sub(REACH);
        self.bytes.drain(..spent);
        self.start -= spent;
        while self.bytes.len() - self.start < len {
            self.unpack_run()?;
        }
        self.start += len;
        Ok(&self.bytes[self.start - len..self.start])
    }

    pub fn skip(&mut self, mut len: u64) -> Result<()> {
        while len > 0 {
            len -= self.take(len.min(1 << 18) as usize)?.len() as u64;
        }
        Ok(())
    }

    #[inline]
    fn unpack_run(&mut self) -> Result<()> {
        let Self { source, packed_left, bytes, .. } = self;
        let control = usize::from(packed(source, packed_left, 1)?[0]);
        let (len, low) = match control >> 5 {
            0 => {
                bytes.extend_from_slice(packed(source, packed_left, control + 1)?);
                return Ok(());
            }
            7 => packed(source, packed_left, 2).map(|more| (9 + usize::from(more[0]), more[1]))?,
            short => (short + 2, packed(source, packed_left, 1)?[0]),
        };
        let Some(from) = bytes.len().checked_sub(((control & 31) << 8) + usize::from(low) + 1) else {
            refuse!(Invalid, "the compressed points are damaged");
        };
        // A copy may overlap its own output, and then repeats it.
        let end = bytes.len() + len;
        while bytes.len() < end {
            bytes.extend_from_within(from..from + (bytes.len() - from).min(end - bytes.len()));
        }
        Ok(())
    }
}

#[inline]
fn packed<'w>(source: &'w mut Window<'_>, left: &mut u64, len: usize) -> Result<&'w [u8]> {
    let early = || fault!(Invalid, "the compressed points end before the header's count is reached");
    *left = left.checked_sub(len as u64).ok_or_else(early)?;
    source.take(len)?.ok_or_else(early)
}
