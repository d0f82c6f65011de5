//! Writes a saved index from start to end.

use std::hash::Hasher;
use std::io::{self, Write};
use std::ops::Range;

use bytemuck::cast_slice;
use twox_hash::XxHash64;

use super::{END, LINE, SavedIndex, VERSION};
use crate::Cloud;
use crate::bvh::LocalSpace;

/// Saves built clouds as bytes that [`SavedIndex`] opens. It keeps none of them, so they can be built one at a time.
#[derive(Debug)]
pub struct IndexWriter<W> {
    out: W,
    written: u64,
    checksum: XxHash64,
    table: Vec<u64>,
}

impl<W: Write> IndexWriter<W> {
    /// Starts an index.
    pub fn new(out: W) -> io::Result<Self> {
        let mut writer = Self { out, written: 0, checksum: XxHash64::with_seed(0), table: Vec::new() };
        writer.bytes(&SavedIndex::MAGIC)?;
        writer.array(&VERSION.to_le_bytes())?;
        Ok(writer)
    }

    /// Adds a cloud, with a note of the caller's own, such as where it came from.
    pub fn add(&mut self, cloud: &Cloud, note: &[u8]) -> io::Result<()> {
        if cloud.shells().any(|shell| shell.data().indices.first != 0) {
            return Err(io::Error::other("a cloud that was joined from several has to be saved as those"));
        }
        self.list_cloud(cloud.data().records, cloud.0.bounds, note, cloud.shells().count());
        for shell in cloud.shells().map(Cloud::data) {
            self.list_shell(shell.len, !shell.classes.is_empty(), &shell.space, &shell.piles, &shell.probes);
            let ([nodes, tags], [x, y, z]) = (shell.tree.arrays(), shell.rows().map(cast_slice));
            for array in [nodes, tags, x, y, z, cast_slice(shell.indices.words()), &shell.classes] {
                self.array(array)?;
            }
        }
        Ok(())
    }

    /// Ends the index, which cannot be opened until then, and gives back what it was written to.
    pub fn finish(mut self) -> io::Result<W> {
        self.table.extend([self.written, self.checksum.finish()]);
        self.table.extend([XxHash64::oneshot(0, cast_slice(&self.table)), u64::from_le_bytes(END)]);
        self.out.write_all(cast_slice(&self.table))?;
        self.out.flush()?;
        Ok(self.out)
    }

    pub(super) fn list_cloud(&mut self, records: usize, bounds: [[f64; 3]; 2], note: &[u8], shells: usize) {
        self.table.push(records as u64);
        self.table.extend(bounds.as_flattened().iter().map(|value| value.to_bits()));
        self.table.push(note.len() as u64);
        self.table
            .extend(note.chunks(8).map(|word| word.iter().rev().fold(0, |all, &byte| all << 8 | u64::from(byte))));
        self.table.push(shells as u64);
    }

    pub(super) fn list_shell(
        &mut self,
        len: usize,
        has_classes: bool,
        space: &LocalSpace,
        piles: &[Range<usize>],
        probes: &[[f32; 3]],
    ) {
        self.table.extend([len as u64, has_classes.into()]);
        self.table.extend(space.origin.extend(space.unit).to_array().map(f64::to_bits));
        self.table.push(piles.len() as u64);
        self.table.extend(piles.iter().flat_map(|pile| [pile.start as u64, pile.end as u64]));
        self.table.push(probes.len() as u64);
        self.table.extend(probes.as_flattened().iter().map(|&value| f64::from(value).to_bits()));
    }

    /// Writes an array, or the last piece of one.
    pub(super) fn array(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.bytes(bytes)?;
        self.bytes(&[0; LINE][..(self.written.next_multiple_of(LINE as u64) - self.written) as usize])
    }

    pub(super) fn bytes(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksum.write(bytes);
        self.written += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}
