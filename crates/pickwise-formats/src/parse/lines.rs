//! Lines that end in LF, CRLF or a bare CR.

use std::io::Read;

use memchr::memchr2;

use super::encoding::open_text;
use crate::input::Input;
use crate::{Error, Result};

/// The longest line, in bytes. Without a limit, a file with no line ends would be held whole.
pub(crate) const LONGEST: usize = 1 << 24;

pub(crate) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    /// Where the current line starts and ends in `buffer`, and where the next one starts.
    start: usize,
    end: usize,
    next: usize,
    /// How many bytes of text came before `buffer`.
    dropped: u64,
    /// Whether the line before the current one ended in a bare CR.
    after_bare_return: bool,
    finished: bool,
    number: u64,
}

impl<'a> Lines<'a> {
    pub fn open(input: &'a Input<'a>) -> Result<Self> {
        Ok(Self {
            source: Box::new(open_text(input.cursor(0))?),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            next: 0,
            dropped: 0,
            after_bare_return: false,
            finished: false,
            number: 0,
        })
    }

    /// Moves to the next line, and says whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        self.after_bare_return = self.buffer[self.end..self.next] == *b"\r";
        let mut searched = 0;
        loop {
            let rest = &self.buffer[self.next..];
            let (len, ending) = match memchr2(b'\n', b'\r', &rest[searched..]).map(|i| searched + i) {
                // A CR at the buffer's end may be half of a CRLF.
                Some(len) if len + 1 < rest.len() || self.finished => (len, ending_len(&rest[len..])),
                None if self.finished && rest.is_empty() => return Ok(false),
                None if self.finished => (rest.len(), 0),
                _ => {
                    searched = rest.len().saturating_sub(1);
                    self.refill()?;
                    continue;
                }
            };
            (self.start, self.end, self.next) = (self.next, self.next + len, self.next + len + ending);
            self.number += 1;
            return Ok(true);
        }
    }

    /// Moves to the next line that is not blank, and says whether there is one.
    pub fn advance_to_text(&mut self) -> Result<bool> {
        while self.advance()? {
            if !self.line().trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The current line, without its end.
    pub fn line(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// The current line's number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Where the text after the current line starts, counted in bytes of UTF-8.
    pub fn text_start(&self) -> u64 {
        // Where lines end in a bare CR, an LF after this one is already data.
        self.dropped + self.next.min(self.end + if self.after_bare_return { 1 } else { 2 }) as u64
    }

    /// Where in the file the binary data after the current line starts.
    pub fn binary_start(&self, input: &Input<'_>) -> Result<u64> {
        // The line stands a little later in the file than in the text if `open_text` dropped a mark before it.
        let first = self.dropped + self.start as u64;
        let stored = input.bytes(first, input.len.saturating_sub(first).min(self.line().len() as u64 + 3), "a line")?;
        match memchr::memmem::find(&stored, self.line()) {
            Some(shift) => Ok(self.text_start() + shift as u64),
            None => refuse!(Invalid, "the file was saved as UTF-16 text, which has spoiled its binary data"),
        }
    }

    fn refill(&mut self) -> Result<()> {
        const BLOCK: u64 = 1 << 16;
        self.buffer.drain(..self.next);
        self.dropped += self.next as u64;
        (self.start, self.end, self.next) = (0, 0, 0);
        if self.buffer.len() > LONGEST {
            return Err(too_long().on_line(self.number + 1));
        }
        let count = self.source.by_ref().take(BLOCK).read_to_end(&mut self.buffer).map_err(Error::from_io)?;
        self.finished = (count as u64) < BLOCK;
        Ok(())
    }
}

/// The length of the line end that `bytes` starts with.
#[inline]
pub(crate) fn ending_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [] => 0,
        _ => 1,
    }
}

pub(crate) fn too_long() -> Error {
    fault!(Limit, "the line is longer than the limit of {} MB", LONGEST >> 20)
}
