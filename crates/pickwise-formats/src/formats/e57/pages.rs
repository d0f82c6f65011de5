//! An E57 file is pages of 1,020 bytes and a checksum. Offsets count the checksums; lengths do not.

use crate::Result;
use crate::input::{Input, Window};
use crate::parse::scalar::array;

const PAGE: u64 = 1024;
const CONTENT: usize = 1020;

/// Reads on from an offset, and checks each page that it touches.
pub(super) struct Pages<'a> {
    window: Window<'a>,
    /// The content of whole pages; from `start`, what is not yet taken.
    bytes: Vec<u8>,
    start: usize,
    page: u64,
}

impl<'a> Pages<'a> {
    pub fn new(input: &'a Input<'a>, offset: u64) -> Result<Self> {
        let page = offset / PAGE;
        let mut pages = Self { window: input.window(page * PAGE), bytes: Vec::new(), start: 0, page };
        pages.take((offset % PAGE) as usize)?;
        Ok(pages)
    }

    pub fn take(&mut self, len: usize) -> Result<&[u8]> {
        if self.bytes.len() - self.start < len {
            self.bytes.drain(..self.start);
            self.start = 0;
        }
        while self.bytes.len() - self.start < len {
            let Some(page) = self.window.take(PAGE as usize)? else {
                refuse!(Invalid, "the file is cut short: it has no page {}", self.page);
            };
            if crc32c::crc32c(&page[..CONTENT]) != u32::from_be_bytes(array(page, CONTENT)) {
                refuse!(Invalid, "the file is damaged: page {} does not match its checksum", self.page);
            }
            self.bytes.extend_from_slice(&page[..CONTENT]);
            self.page += 1;
        }
        self.start += len;
        Ok(&self.bytes[self.start - len..self.start])
    }
}
