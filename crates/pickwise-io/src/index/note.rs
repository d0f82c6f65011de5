//! What an index keeps of a cloud's source, as JSON in the cloud's note.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash64;

use crate::{Format, Warning};

#[derive(Serialize, Deserialize)]
pub(super) struct Note {
    /// From the index's folder, with `/` between names, so that the two can move together to any system.
    pub file: String,
    pub fingerprint: Fingerprint,
    pub columns: Option<String>,
    pub format: Format,
    pub warnings: Vec<Warning>,
}

/// Tells quickly that a file is no longer the one that was indexed: its length, and the XXH64 of both of its ends.
/// Its time of change would not survive a copy.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fingerprint {
    length: u64,
    ends: u64,
}

impl Fingerprint {
    pub fn of(path: &Path) -> io::Result<Self> {
        const END: u64 = 1 << 16;
        // Opening a pipe would wait for its other end.
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let (mut file, mut ends) = (File::open(path)?, Vec::new());
        let length = file.metadata()?.len();
        for start in [0, length.saturating_sub(END)] {
            file.seek(SeekFrom::Start(start))?;
            file.by_ref().take(END).read_to_end(&mut ends)?;
        }
        Ok(Self { length, ends: XxHash64::oneshot(0, &ends) })
    }
}

/// The way from a folder to a file, both absolute. To another drive, it is the file's own path.
pub(super) fn relative(folder: &Path, file: &Path) -> String {
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().into();
    }
    let steps = folder.components().skip(shared).map(|_| Component::ParentDir).chain(file.components().skip(shared));
    Vec::from_iter(steps.map(|step| step.as_os_str().to_string_lossy())).join("/")
}

/// Where a note's file is, for an index at this path.
pub(super) fn beside(index: &Path, file: &str) -> PathBuf {
    let index = if index.is_symlink() { index.canonicalize().unwrap_or(index.into()) } else { index.into() };
    index.with_file_name(file)
}
