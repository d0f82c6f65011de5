//! A folder as the tiles of one scene.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::input::Input;
use crate::{Error, Result, formats};

/// The clouds and meshes in a folder and its sub-folders; for a file, just that file.
///
/// A folder's own files come first, sorted by name, and then each sub-folder in the same way. Hidden files and folders,
/// other kinds of file, and text that holds no table of points are passed over. A damaged cloud or mesh is listed, so
/// that reading it says what is wrong. A folder with nothing to read is an error.
pub fn tiles(path: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
    let path = path.as_ref();
    if !fs::metadata(path).map_err(|error| Error::from_io(error).in_file(path))?.is_dir() {
        return Ok(vec![path.into()]);
    }
    // A link may lead to a folder that was listed before, or back out to one that holds this one.
    let mut seen: HashSet<PathBuf> = path.canonicalize().unwrap_or_default().ancestors().map(PathBuf::from).collect();
    let (mut tiles, mut waiting) = (Vec::new(), vec![path.to_owned()]);
    while let Some(folder) = waiting.pop() {
        let entries = visible_entries(&folder).map_err(|error| Error::from_io(error).in_file(&folder))?;
        let (mut folders, files): (Vec<_>, Vec<_>) = entries.into_iter().partition(|entry| entry.is_dir());
        tiles.extend(files.into_iter().filter(|file| file.is_file() && is_tile(file)));
        folders.retain(|folder| seen.insert(folder.canonicalize().unwrap_or(folder.clone())));
        waiting.extend(folders.into_iter().rev());
    }
    if tiles.is_empty() {
        return Err(
            fault!(Invalid, "the folder holds no file in a format that can be read ({})", formats::NAMES).in_file(path)
        );
    }
    Ok(tiles)
}

/// Sorted by name.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    Ok(names.iter().map(|name| folder.join(name)).collect())
}

fn is_tile(path: &Path) -> bool {
    match Input::open(path.into()) {
        Ok(input) => formats::is_tile(&input),
        Err(_) => formats::by_extension(&path.extension().unwrap_or_default().to_string_lossy()).is_some(),
    }
}
