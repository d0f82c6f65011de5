//! Gathers a cloud's records as a reader hands them over.

use super::build::{Source, build};
use super::{Cloud, CloudOptions};
use crate::Result;
use crate::platform::out_of_memory;

/// Gathers a cloud one record at a time, for readers of files.
///
/// At its peak it uses 24 bytes a point, and has set aside at most 28. Classes add 1. If the memory runs out, it gives
/// an error.
#[derive(Clone, Debug, Default)]
pub struct CloudBuilder {
    pub(super) points: Vec<[f64; 3]>,
    /// Ends at the last point whose class is not 0.
    pub(super) classes: Vec<u8>,
    /// How many records there have been, once they no longer fit.
    overflow: Option<usize>,
}

impl CloudBuilder {
    /// An empty builder.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets aside room for `count` more records, or refuses at once if they cannot be indexed in the memory there is.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        let total = self.points.len().saturating_add(count);
        // The build's own 4 bytes a point are asked for too, and given back untouched.
        self.points.try_reserve_exact(count.saturating_add(total / 6)).map_err(|_| out_of_memory(total))?;
        self.points.shrink_to(total);
        Ok(())
    }

    /// Adds the next record. One that is not finite is skipped, and keeps its index.
    #[inline]
    pub fn push(&mut self, point: [f64; 3], class: Option<u8>) {
        let class = class.unwrap_or(0);
        let is_full = self.points.len() == self.points.capacity();
        if (is_full || (class != 0 && self.points.len() >= self.classes.capacity())) && !self.grow(class != 0) {
            return;
        }
        if class != 0 {
            self.classes.resize(self.points.len(), 0);
            self.classes.push(class);
        }
        self.points.push(point);
    }

    /// Makes room for one more record, unless the memory has run out. It grows by an eighth, since doubling would set
    /// aside up to 48 bytes a point.
    #[cold]
    fn grow(&mut self, with_classes: bool) -> bool {
        let len = self.points.len();
        let more = if len == self.points.capacity() { (len / 8).max(len.clamp(16, 1 << 16)) } else { 0 };
        let fits = self.overflow.is_none()
            && self.points.try_reserve_exact(more).is_ok()
            && (!with_classes || self.classes.try_reserve_exact(self.points.capacity() - self.classes.len()).is_ok());
        if !fits {
            *self = Self { overflow: Some(self.overflow.unwrap_or(len) + 1), ..Self::default() };
        }
        fits
    }

    /// Fails if the memory has run out.
    pub(super) fn check(&self) -> Result<()> {
        self.overflow.map_or(Ok(()), |count| Err(out_of_memory(count)))
    }

    /// Indexes the records, on all cores.
    pub fn finish(self) -> Result<Cloud> {
        self.finish_with(&|_| true)
    }

    /// Indexes the records, with progress as in [`CloudOptions::progress`].
    pub fn finish_with(mut self, progress: &dyn Fn(f64) -> bool) -> Result<Cloud> {
        self.check()?;
        let (mut options, len) = (CloudOptions::default().progress(progress), self.points.len());
        self.points.shrink_to_fit();
        if !self.classes.is_empty() {
            self.classes.try_reserve_exact(len - self.classes.len()).map_err(|_| out_of_memory(len))?;
            self.classes.resize(len, 0);
            options = options.classes(&self.classes);
        }
        build(Source::Owned(self.points), &options)
    }
}
