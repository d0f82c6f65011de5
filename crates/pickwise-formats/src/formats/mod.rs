//! One reader for each format, and the choice among them.
//!
//! The readers are our own because they stream in f64, and check each count against the file's size before they set
//! memory aside. Libraries unpack LAZ, meshopt and Draco.

mod detect;
mod draco;
mod e57;
mod gltf;
mod las;
mod obj;
mod pcd;
mod ply;
mod stl;
mod text;

pub(crate) use detect::{NAMES, by_extension, detect, is_tile};

use crate::input::Input;
use crate::output::Output;
use crate::{Field, Format, ReadOptions, Result};

pub(crate) fn read(format: Format, input: &Input<'_>, output: &mut Output<'_>) -> Result<()> {
    match format {
        Format::Las | Format::Laz => las::read(input, output),
        Format::Ply => ply::read(input, output),
        Format::Pcd => pcd::read(input, output),
        Format::E57 => e57::read(input, output),
        Format::Text => text::read(input, output),
        Format::Gltf => gltf::read(input, output),
        Format::Obj => obj::read(input, output),
        Format::Stl => stl::read(input, output),
        Format::Draco => draco::read(input, output),
    }
}

/// Gives the other fields of the record at an index, or `None` past the last.
type RecordReader = fn(&Input<'_>, u64, &ReadOptions<'_>) -> Result<Option<Vec<Field>>>;

/// `None` for the formats whose points have no named fields.
pub(crate) fn record_reader(format: Format) -> Option<RecordReader> {
    match format {
        Format::Las | Format::Laz => Some(las::record),
        Format::Ply => Some(ply::record),
        Format::Pcd => Some(pcd::record),
        Format::E57 => Some(e57::record),
        Format::Text => Some(text::record),
        Format::Gltf | Format::Obj | Format::Stl | Format::Draco => None,
    }
}
