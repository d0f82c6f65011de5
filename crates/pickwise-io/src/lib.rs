//! Reads point clouds, meshes and scene files for pickwise.
//!
//! LAS, LAZ, PLY, PCD, E57, delimited text, glTF, GLB, Draco, OBJ and STL are told apart by their content, and read
//! from a path or from bytes in memory.
//!
//! ```
//! use pickwise_io::{ReadOptions, Source};
//!
//! let scan = Source::bytes("scan.obj", b"v 0 0 -5  1 0 0\nv 2 1 -9  0 0 1\n");
//! let options = ReadOptions::default();
//!
//! let loaded = pickwise_io::load(scan, &options)?;
//! assert_eq!(loaded.info.max, Some([2.0, 1.0, -5.0]));
//! assert_eq!(loaded.cloud.map(|cloud| cloud.len()), Some(2));
//! assert_eq!(pickwise_io::record(scan, 1, &options)?[0].to_string(), "colour: 0 0 255");
//! # Ok::<(), pickwise_io::Error>(())
//! ```

mod export;
mod index;
mod json;
mod load;
#[cfg(doctest)]
mod manual;
mod protocol;
mod replace;
mod scene_file;
mod stopwatch;
pub mod trials;

pub use index::{INDEX_MEMORY, IndexFile, is_index, open_index, save_cloud, save_index};
pub use load::{Loaded, load, load_parts};
pub use pickwise_formats::{
    Chosen, Error, ErrorKind, Field, Format, Info, Part, ReadOptions, Records, Result, Sink, Source, Stage,
    TriangleMesh, Value, Warning, WarningKind, info, open_text, read, read_parts, read_table, record, tiles,
    write_records,
};
pub use protocol::{HitAnswer, OwnedFilter, Session, camera_from_json};
pub use replace::Replacement;
pub use scene_file::{LoadedScene, ScenePart, is_scene_file, load_scene, load_tiles};
