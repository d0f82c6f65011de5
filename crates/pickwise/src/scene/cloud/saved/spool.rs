//! Scratch space for a cloud that does not fit in memory.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::Points;
use crate::scene::cloud::statistics::{PART, Records};

/// The room that a part's records take: its positions, and then its classes.
const BLOCK: u64 = PART as u64 * 25;

/// A file that starts with a cloud's records.
pub(super) struct Spool<F> {
    file: Mutex<F>,
    pub(super) records: usize,
    /// The first fault of a read that could not report it.
    fault: Mutex<Option<io::Error>>,
}

impl<F: Read + Write + Seek> Spool<F> {
    pub(super) fn new(file: F) -> Self {
        Self { file: file.into(), records: 0, fault: None.into() }
    }

    pub(super) fn write<T: Pod>(&self, at: u64, values: &[T]) -> io::Result<()> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(at))?;
        file.write_all(cast_slice(values))
    }

    pub(super) fn read<T: Pod>(&self, at: u64, len: usize) -> io::Result<Vec<T>> {
        let mut values = vec![T::zeroed(); len];
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(cast_slice_mut(&mut values))?;
        Ok(values)
    }

    /// Adds records after a whole number of parts. `classes` may end early, where the rest are 0.
    pub(super) fn push(&mut self, points: &[[f64; 3]], classes: &[u8]) -> io::Result<()> {
        let mut classes = classes.chunks(PART);
        for part in points.chunks(PART) {
            let mut classes = classes.next().unwrap_or_default().to_vec();
            classes.resize(part.len(), 0);
            self.write(self.end(), part)?;
            self.write(self.end() + 24 * PART as u64, &classes)?;
            self.records += part.len();
        }
        Ok(())
    }

    /// Where the room after the records starts.
    pub(super) fn end(&self) -> u64 {
        self.records.div_ceil(PART) as u64 * BLOCK
    }

    /// The positions of a range within one part.
    pub(super) fn points(&self, range: Range<usize>) -> io::Result<Vec<[f64; 3]>> {
        self.read((range.start / PART) as u64 * BLOCK + (range.start % PART) as u64 * 24, range.len())
    }

    /// The classes of a whole part.
    pub(super) fn classes(&self, part: Range<usize>) -> io::Result<Vec<u8>> {
        self.read((part.start / PART) as u64 * BLOCK + 24 * PART as u64, part.len())
    }

    /// Fails if the records that were lent so far were not all read.
    pub(super) fn check(&self) -> io::Result<()> {
        self.fault.lock().unwrap_or_else(PoisonError::into_inner).take().map_or(Ok(()), Err)
    }
}

impl<F: Read + Write + Seek + Send> Records for Spool<F> {
    fn len(&self) -> usize {
        self.records
    }

    fn lend<R>(&self, range: Range<usize>, take: impl FnOnce(Points<'_>) -> R) -> R {
        let points = self.points(range.clone()).unwrap_or_else(|fault| {
            self.fault.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert(fault);
            vec![[f64::NAN; 3]; range.len()]
        });
        take((&points).into())
    }
}
