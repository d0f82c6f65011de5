//! Streams point clouds and meshes from files, in f64.
//!
//! LAS, LAZ, PLY, PCD, E57, delimited text, glTF, GLB, Draco, OBJ and STL are told apart by their content, and read
//! from a path or from bytes in memory. This crate builds no index: `pickwise-io` does that, and re-exports the readers.
//!
//! ```
//! use pickwise_formats::{ReadOptions, Source};
//!
//! let scan = Source::bytes("scan.xyz", b"0 0 -5\n2 1 -9\n");
//! let mut points = Vec::new();
//! let info = pickwise_formats::read(scan, &ReadOptions::default(), &mut points)?;
//! assert_eq!((points[1], info.max), ([2.0, 1.0, -9.0], Some([2.0, 1.0, -5.0])));
//! # Ok::<(), pickwise_formats::Error>(())
//! ```

#[macro_use]
mod error;

mod field;
mod formats;
mod info;
mod input;
mod mesh;
mod options;
mod output;
mod parse;
mod read;
mod sink;
mod source;
mod tiles;
mod write;

pub use error::{Error, ErrorKind, Result};
pub use field::{Field, Value, printable};
pub use info::{Format, Info, Warning, WarningKind};
pub use mesh::{Part, TriangleMesh};
pub use options::{ReadOptions, Stage};
pub use parse::depth;
pub use parse::encoding::open_text;
pub use read::{info, read, read_parts, record};
pub use sink::{Records, Sink};
pub use source::Source;
pub use tiles::tiles;
pub use write::{Chosen, read_table, write_records};
