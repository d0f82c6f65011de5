//! A saved index: built clouds as bytes that queries read in place.
//!
//! Version 1. Numbers are little-endian, and checksums are XXH64 with a seed of 0.
//!
//! | part | holds |
//! |---|---|
//! | header, 64 bytes | [`SavedIndex::MAGIC`], the version as a `u32`, and zeros |
//! | arrays, each padded to a multiple of 64 bytes | for each shell of each cloud: the BVH's nodes and tags, x, y and z as `f32`, the bit-packed indices, and the classes |
//! | table, of 64-bit words | for each cloud: its records, its bounds, its note's length and padded bytes, and its number of shells; for each of those: its points, whether it has classes, its origin and unit, its number of piles, the first and end leaf of each, its number of probes, and their stored coordinates as `f64` |
//! | trailer, 4 words | where the table starts; the checksum of all before that; the checksum of the table and those two words; and [`END`] |
//!
//! The arrays' lengths follow from the table. Opening checks the table alone, so a query must bear any bytes in the
//! arrays: it may then answer wrongly, but it stays in bounds and it ends.

mod large;
mod open;
mod spool;
#[cfg(test)]
mod tests;
mod write;

pub use large::LargeCloudBuilder;
pub use open::SavedIndex;
pub use write::IndexWriter;

const VERSION: u32 = 1;
/// The header's length, and what every array starts at a multiple of.
const LINE: usize = 64;
const TRAILER: usize = 32;
/// The last bytes, which a file that was cut short lacks.
const END: [u8; 8] = *b"ENDINDEX";

const _: () = assert!(cfg!(target_endian = "little"), "a saved index is read in place, as little-endian");
