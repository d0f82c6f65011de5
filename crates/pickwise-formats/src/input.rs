//! An open file of known length, which any number of cursors can read.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::{Error, Result, Source};

enum Store<'a> {
    File(File),
    Bytes(&'a [u8]),
}

pub(crate) struct Input<'a> {
    store: Store<'a>,
    pub name: &'a Path,
    pub len: u64,
    furthest: Cell<u64>,
}

impl<'a> Input<'a> {
    pub fn open(source: Source<'a>) -> Result<Self> {
        let (store, len) = match source.bytes {
            Some(bytes) => (Store::Bytes(bytes), bytes.len() as u64),
            None => {
                // Asked before opening, which would block on a pipe that nobody writes to.
                let metadata = fs::metadata(source.name).map_err(Error::from_io)?;
                if metadata.is_dir() {
                    refuse!(Io, "this is a folder, not a file");
                } else if !metadata.is_file() {
                    refuse!(Io, "this is a pipe or a device; save its content as a file first");
                }
                (Store::File(File::open(source.name).map_err(Error::from_io)?), metadata.len())
            }
        };
        Ok(Self { store, name: source.name, len, furthest: Cell::new(0) })
    }

    /// The path of another file that this one names. `None` for bytes in memory, and for a name that is not relative.
    pub fn companion(&self, name: &str) -> Option<PathBuf> {
        let folder = self.name.parent().unwrap_or(Path::new(""));
        (matches!(self.store, Store::File(_)) && is_relative(name)).then(|| folder.join(name.replace('\\', "/")))
    }

    /// The name's extension, in lower case.
    pub fn extension(&self) -> String {
        self.name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
    }

    pub fn cursor(&self, position: u64) -> Cursor<'_> {
        Cursor { input: self, position }
    }

    pub fn buffered(&self, position: u64) -> BufReader<Cursor<'_>> {
        BufReader::with_capacity(1 << 16, self.cursor(position))
    }

    pub fn window(&self, position: u64) -> Window<'_> {
        Window { cursor: self.cursor(position), buffer: Vec::new(), start: 0 }
    }

    /// Whether the file reaches to the end of `len` bytes at `start`.
    pub fn holds(&self, start: u64, len: u64) -> bool {
        start.checked_add(len).is_some_and(|end| end <= self.len)
    }

    /// The bytes of `what`. Memory is set aside only if the file really has them.
    pub fn bytes(&self, start: u64, len: u64, what: &str) -> Result<Vec<u8>> {
        if !self.holds(start, len) {
            let end = start.saturating_add(len);
            refuse!(Invalid, "the file is cut short: {what} should end at byte {end}, but there are {}", self.len);
        }
        let mut bytes = Vec::new();
        if usize::try_from(len).map_or(true, |len| bytes.try_reserve_exact(len).is_err()) {
            refuse!(Limit, "there is no memory for the {len} bytes of {what}");
        }
        bytes.resize(len as usize, 0);
        self.cursor(start).read_exact(&mut bytes).map_err(Error::from_io)?;
        Ok(bytes)
    }

    /// The most bytes that packed content may unpack to, where the file and its companions have `stored` bytes.
    pub fn allowance(stored: u64) -> u64 {
        stored.saturating_mul(64).max(1 << 28)
    }

    /// The first `most` bytes, or all of a shorter file.
    pub fn head(&self, most: u64) -> Result<Vec<u8>> {
        self.bytes(0, most.min(self.len), "the start")
    }

    /// Refuses a header's count of records that the bytes from `start` on could not hold.
    pub fn check_claim(&self, count: u64, what: &str, least_bytes_each: u64, start: u64) -> Result<()> {
        let room = self.len.saturating_sub(start) / least_bytes_each.max(1);
        if count > room {
            refuse!(
                Invalid,
                "the header claims {count} {what}, but the file's {} bytes hold at most {room}: it is cut short or the \
                 header is wrong",
                self.len
            );
        }
        Ok(())
    }

    /// How far into the file reading has come, from 0 to 1.
    pub fn share_read(&self) -> f64 {
        (self.furthest.get() as f64 / self.len.max(1) as f64).min(1.0)
    }
}

/// Whether a name has no root, drive or scheme. Any of those could reach a network, if only as a Windows share.
pub(crate) fn is_relative(name: &str) -> bool {
    !name.starts_with(['/', '\\']) && !name.split(['/', '\\']).next().is_some_and(|first| first.contains(':'))
}

/// A position of its own in an [`Input`].
#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    input: &'a Input<'a>,
    position: u64,
}

impl Read for Cursor<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.position >= self.input.len {
            return Ok(0);
        }
        let count = match &self.input.store {
            Store::Bytes(bytes) => (&bytes[self.position as usize..]).read(buffer)?,
            Store::File(file) => {
                let mut file: &File = file;
                file.seek(SeekFrom::Start(self.position))?;
                file.read(buffer)?
            }
        };
        self.position += count as u64;
        self.input.furthest.set(self.input.furthest.get().max(self.position));
        Ok(count)
    }
}

impl Seek for Cursor<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(step) => self.input.len.checked_add_signed(step),
            SeekFrom::Current(step) => self.position.checked_add_signed(step),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// A buffered reader that hands out slices of its buffer, without copying them.
#[derive(Clone)]
pub(crate) struct Window<'a> {
    cursor: Cursor<'a>,
    buffer: Vec<u8>,
    start: usize,
}

impl Window<'_> {
    pub const BLOCK: usize = 1 << 16;

    /// How many bytes the file has from here on.
    pub fn left(&self) -> u64 {
        self.cursor.input.len.saturating_sub(self.cursor.position) + (self.buffer.len() - self.start) as u64
    }

    /// The next `len` bytes; `None`, and no memory set aside, if the file ends before.
    #[inline]
    pub fn take(&mut self, len: usize) -> Result<Option<&[u8]>> {
        if self.buffer.len() - self.start < len && !self.refill(len)? {
            return Ok(None);
        }
        self.start += len;
        Ok(Some(&self.buffer[self.start - len..self.start]))
    }

    /// Whether what is left starts with more than the zeros or the line end that writers close a file with.
    pub fn has_more_data(&mut self) -> Result<bool> {
        let bytes = self.take(self.left().min(Self::BLOCK as u64) as usize)?.unwrap_or_default();
        Ok(bytes.iter().any(|byte| !b"\0\r\n \x1A".contains(byte)))
    }

    pub fn skip(&mut self, len: u64) {
        let held = self.buffer.len() - self.start;
        self.start += len.min(held as u64) as usize;
        self.cursor.position = self.cursor.position.saturating_add(len.saturating_sub(held as u64));
    }

    fn refill(&mut self, len: usize) -> Result<bool> {
        let left = self.left();
        if left < len as u64 {
            return Ok(false);
        }
        self.buffer.drain(..self.start);
        self.start = 0;
        let held = self.buffer.len();
        self.buffer.resize(left.min(len.max(Self::BLOCK) as u64) as usize, 0);
        self.cursor.read_exact(&mut self.buffer[held..]).map_err(Error::from_io)?;
        Ok(true)
    }
}
