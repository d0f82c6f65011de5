//! Writes a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::{Error, ErrorKind, Result};

/// A file that is written beside its destination, and takes that name only when it is complete.
///
/// If writing fails, or this is dropped, whatever was there before stays as it was.
#[derive(Debug)]
pub struct Replacement {
    name: PathBuf,
    /// With links followed, so that a link stays one.
    destination: PathBuf,
    /// `None` for a pipe or a device, which is written directly.
    draft: Option<NamedTempFile>,
}

impl Replacement {
    /// Begins to replace or create a file. It fails at once if the folder is missing or the file cannot be written.
    pub fn new(path: impl AsRef<Path>) -> Result<Self> {
        let name = path.as_ref().to_owned();
        let destination = name.canonicalize().unwrap_or(name.clone());
        let draft = draft_for(&destination).map_err(|error| unwritable(&name, &error))?;
        Ok(Self { name, destination, draft })
    }

    /// Refuses to go on if the destination is one of these files, by whatever path.
    pub fn sparing(self, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        let is_input =
            inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|it| it == self.destination));
        let cause = "is one of the inputs, which are never overwritten; give the output another name";
        if is_input { Err(Error::new(ErrorKind::Invalid, self.name, cause)) } else { Ok(self) }
    }

    /// The folder that the file will be in, with links followed.
    pub(crate) fn folder(&self) -> io::Result<PathBuf> {
        Path::new(".").join(self.destination.parent().unwrap_or(Path::new(""))).canonicalize()
    }

    /// Has `write` fill the file, and puts it in place. An [`Error`] inside `write`'s error is given back as it is.
    pub fn write(self, write: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
        let store = || {
            let Some(mut draft) = self.draft else { return write(&mut File::create(&self.destination)?) };
            write(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.destination).map(drop).map_err(|failure| failure.error)
        };
        store().map_err(|error| error.downcast().unwrap_or_else(|error| unwritable(&self.name, &error)))
    }
}

fn draft_for(destination: &Path) -> io::Result<Option<NamedTempFile>> {
    let old = fs::metadata(destination).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() => return Ok(None),
        // A rename would not ask whether the old file may be written.
        Some(_) => drop(File::options().write(true).open(destination)?),
        None => {}
    }
    let folder = destination.parent().unwrap_or(Path::new(""));
    // Made as any other file is, and not for its owner's eyes only as temporary files are.
    let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some(draft))
}

fn unwritable(name: &Path, error: &io::Error) -> Error {
    let cause =
        if error.kind() == io::ErrorKind::NotFound { "its folder does not exist".into() } else { error.to_string() };
    Error::new(ErrorKind::Io, name, format!("cannot be written: {cause}"))
}
