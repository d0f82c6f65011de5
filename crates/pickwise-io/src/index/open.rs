//! Opens a saved index, from a mapped file or from bytes.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use memmap2::Mmap;
use pickwise::{Cloud, SavedIndex};

use super::note::{Note, beside};
use crate::{Error, ErrorKind, Format, Info, Result, ScenePart, Source};

/// An open index, from [`open_index`].
#[derive(Clone, Debug)]
pub struct IndexFile {
    name: PathBuf,
    saved: SavedIndex,
}

/// Whether this starts as a saved index does.
pub fn is_index<'a>(source: impl Into<Source<'a>>) -> bool {
    let (source, mut start) = (source.into(), [0; SavedIndex::MAGIC.len()]);
    let read = match source.bytes {
        Some(mut bytes) => bytes.read_exact(&mut start),
        // A look into a pipe would use it up.
        None if !source.name.is_file() => return false,
        None => File::open(source.name).and_then(|mut file| file.read_exact(&mut start)),
    };
    read.is_ok() && start == SavedIndex::MAGIC
}

/// Opens an index at once, whatever its size. A file is mapped, so a query reads only what it touches; bytes are copied.
///
/// While it is open, the file may be replaced, as [`save_index`](crate::save_index) does, but not written in place.
pub fn open_index<'a>(source: impl Into<Source<'a>>) -> Result<IndexFile> {
    let source = source.into();
    let saved = match source.bytes {
        Some(bytes) => SavedIndex::copy_of(bytes),
        None => {
            // SAFETY: no system can keep another program from writing to a mapped file, so the docs forbid it.
            #[allow(unsafe_code)]
            let mapped = File::open(source.name).and_then(|file| unsafe { Mmap::map(&file) });
            SavedIndex::open(mapped.map_err(|error| Error::from_io(error).in_file(source.name))?)
        }
    };
    let name = source.name.to_owned();
    Ok(IndexFile { saved: saved.map_err(|error| refusal(&name, &error))?, name })
}

fn refusal(name: &Path, error: &pickwise::Error) -> Error {
    Error::new(ErrorKind::Invalid, name, error.to_string().replacen("`index`", "the index", 1))
}

pub(crate) fn info_of(cloud: &Cloud) -> Info {
    let mut info = Info::empty(Format::Index);
    (info.points, info.skipped) = (cloud.len() as u64, cloud.skipped() as u64);
    (info.min, info.max) = cloud.bounds().map(|[min, max]| (min, max)).unzip();
    info
}

impl IndexFile {
    /// Reads every byte, and checks it against the checksums.
    pub fn verify(&self) -> Result<()> {
        self.saved.verify().map_err(|error| refusal(&self.name, &error))
    }

    /// All of its tiles as one cloud, whose indices run on from each to the next.
    pub fn cloud(&self) -> Result<Cloud> {
        self.saved.cloud().map_err(|error| refusal(&self.name, &error))
    }

    /// Each tile, with the file that it was made from.
    pub fn tiles(&self) -> impl ExactSizeIterator<Item = (&Cloud, ScenePart)> {
        self.saved.clouds().map(|(cloud, note)| {
            let mut part =
                ScenePart { index_file: Some(self.name.clone()), ..ScenePart::new(self.name.clone(), info_of(cloud)) };
            // A program that wrote the index with `IndexWriter` has notes of its own.
            if let Ok(Note { file, fingerprint, columns, format, warnings }) = serde_json::from_slice(note) {
                (part.file, part.fingerprint, part.columns) = (beside(&self.name, &file), Some(fingerprint), columns);
                (part.info.format, part.info.warnings) = (format, warnings);
            }
            (cloud, part)
        })
    }

    /// The tiles' files as parts of [`Self::cloud`].
    pub(crate) fn joined_parts(&self) -> Vec<ScenePart> {
        let mut records = 0;
        let join = |(cloud, part): (&Cloud, ScenePart)| {
            let first = records as u32;
            records += cloud.len() + cloud.skipped();
            ScenePart { first, ..part }
        };
        self.tiles().map(join).collect()
    }
}
