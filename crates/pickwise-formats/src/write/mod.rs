//! Writes chosen records of clouds to a new file, with all that they hold.

mod table;

use std::io::{self, Seek, Write};
use std::path::Path;

use crate::input::Input;
use crate::{Error, ErrorKind, Format, ReadOptions, Result, Source, formats};

pub use table::read_table;

/// Some records of one file.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Chosen<'a> {
    /// The file.
    pub source: Source<'a>,
    /// How it was read, which gave the indices.
    pub options: ReadOptions<'a>,
    /// In ascending order.
    pub indices: &'a [u32],
}

impl<'a> Chosen<'a> {
    /// The records of a file at some indices, in ascending order.
    pub fn new(source: impl Into<Source<'a>>, options: &ReadOptions<'a>, indices: &'a [u32]) -> Self {
        Self { source: source.into(), options: *options, indices }
    }

    /// Runs `work` on the open file. An error that names no file is about this one.
    pub(crate) fn open<T>(&self, work: impl FnOnce(&Input<'_>, Format) -> Result<T>) -> Result<T> {
        if !self.indices.is_sorted_by(|a, b| a < b) {
            return Err(Error::new(ErrorKind::Invalid, self.source.name, "the indices must be in ascending order"));
        }
        let result = Input::open(self.source).and_then(|input| work(&input, formats::detect(&input)?));
        result.map_err(|error| if error.file() == Path::new("") { error.in_file(self.source.name) } else { error })
    }
}

/// Writes records with their other fields, in the format that `name`'s extension says.
///
/// `.las` and `.laz` take LAS and LAZ files, and keep each record's bytes and the first file's coordinate system. `.ply`
/// and `.csv` take any cloud. Positions are the files' own.
///
/// ```
/// use pickwise_formats::{Chosen, ReadOptions, Source};
///
/// let (wells, mut out) = (Source::bytes("wells.csv", b"name,x,y,z\nA,0,0,1\nB,2,1,9\n"), std::io::Cursor::new(Vec::new()));
/// pickwise_formats::write_records(&[Chosen::new(wells, &ReadOptions::default(), &[1])], "deep.csv".as_ref(), &mut out)?;
/// assert_eq!(out.into_inner(), b"x,y,z,name\n2,1,9,B\n");
/// # Ok::<(), pickwise_formats::Error>(())
/// ```
pub fn write_records(chosen: &[Chosen<'_>], name: &Path, out: &mut (impl Write + Seek + Send + Sync)) -> Result<()> {
    let failed = |error: io::Error| Error::new(ErrorKind::Io, name, format!("cannot be written: {error}"));
    let result = match &*name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase() {
        "las" => formats::write_las(chosen, false, out, &failed),
        "laz" => formats::write_las(chosen, true, out, &failed),
        "ply" => table::write(chosen, table::Kind::Ply, out, &failed),
        "csv" => table::write(chosen, table::Kind::Csv, out, &failed),
        _ => Err(fault!(Unsupported, "records can be written as .las, .laz, .ply or .csv")),
    };
    result.map_err(|error| if error.file() == Path::new("") { error.in_file(name) } else { error })?;
    out.flush().map_err(failed)
}

/// Turns the failure of a write into an error that names the file.
pub(crate) type Failed<'a> = &'a dyn Fn(io::Error) -> Error;
