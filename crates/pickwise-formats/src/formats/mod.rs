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
pub(crate) use las::write::write as write_las;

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
        Format::Index => refuse!(Unsupported, "a saved index holds no records to read"),
    }
}

/// Takes what the next record holds beside its position.
pub(crate) type TakeFields<'a> = &'a mut dyn FnMut(Vec<Field>) -> Result<()>;

/// Hands over the records at some indices, which are in ascending order. It stops at the first that is not there.
type RecordReader = fn(&Input<'_>, &[u32], &ReadOptions<'_>, TakeFields<'_>) -> Result<()>;

/// `None` for the formats whose points have no named fields.
pub(crate) fn record_reader(format: Format) -> Option<RecordReader> {
    match format {
        Format::Las | Format::Laz => Some(las::records),
        Format::Ply => Some(ply::records),
        Format::Pcd => Some(pcd::records),
        Format::E57 => Some(e57::records),
        Format::Text => Some(text::records),
        Format::Gltf | Format::Obj | Format::Stl | Format::Draco | Format::Index => None,
    }
}
