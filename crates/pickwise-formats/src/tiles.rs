//! A folder as the tiles of one scene.

use std::fs;
use std::path::{Path, PathBuf};

use crate::input::Input;
use crate::{Error, Result, formats};

/// The clouds and meshes directly in a folder, sorted by name; for a file, just that file.
///
/// Hidden files, sub-folders, other kinds of file, and text that holds no table of points are passed over. A damaged
/// cloud or mesh is listed, so that reading it says what is wrong. A folder with nothing to read is an error.
pub fn tiles(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let path = path.as_ref();
    list(path).map_err(|error| error.in_file(path))
}

fn list(path: &Path) -> Result<Vec<PathBuf>> {
    if !fs::metadata(path).map_err(Error::from_io)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut tiles = Vec::new();
    for entry in fs::read_dir(path).map_err(Error::from_io)? {
        let entry = entry.map_err(Error::from_io)?;
        let (hidden, path) = (entry.file_name().as_encoded_bytes().starts_with(b"."), entry.path());
        if !hidden && path.is_file() && is_tile(&path) {
            tiles.push(path);
        }
    }
    if tiles.is_empty() {
        refuse!(Invalid, "the folder holds no file in a format that can be read ({})", formats::NAMES);
    }
    tiles.sort();
    Ok(tiles)
}

fn is_tile(path: &Path) -> bool {
    match Input::open(path.into()) {
        Ok(input) => formats::is_tile(&input),
        Err(_) => formats::by_extension(&path.extension().unwrap_or_default().to_string_lossy()).is_some(),
    }
}
