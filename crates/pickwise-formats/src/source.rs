//! Where a file's bytes come from.

use std::path::{Path, PathBuf};

/// A file to read: a path, or bytes in memory under a name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Source<'a> {
    /// The path, or the name given to the bytes.
    pub name: &'a Path,
    /// `None` for a file on disk.
    pub bytes: Option<&'a [u8]>,
}

impl<'a> Source<'a> {
    /// Bytes in memory. The name stands in messages and lends its extension; no file is opened for them.
    pub fn bytes(name: &'a (impl AsRef<Path> + ?Sized), bytes: &'a [u8]) -> Self {
        Self { name: name.as_ref(), bytes: Some(bytes) }
    }
}

impl<'a> From<&'a Path> for Source<'a> {
    fn from(name: &'a Path) -> Self {
        Self { name, bytes: None }
    }
}

impl<'a> From<&'a PathBuf> for Source<'a> {
    fn from(path: &'a PathBuf) -> Self {
        path.as_path().into()
    }
}

impl<'a> From<&'a str> for Source<'a> {
    fn from(path: &'a str) -> Self {
        Path::new(path).into()
    }
}

impl<'a> From<&'a String> for Source<'a> {
    fn from(path: &'a String) -> Self {
        Path::new(path).into()
    }
}
