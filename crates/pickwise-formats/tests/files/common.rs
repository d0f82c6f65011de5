//! Short ways to read bytes, and the project's sample files.

use std::path::{Path, PathBuf};

use pickwise_formats::{Error, Info, ReadOptions, Records, Sink, Source};

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)).unwrap()
}

/// An empty folder for one test.
pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("files").join(name);
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

#[derive(Debug, Default)]
pub struct Content {
    /// `None` for a skipped record.
    pub records: Vec<Option<[f64; 3]>>,
    pub classes: Vec<u8>,
    pub colours: Vec<[u8; 3]>,
}

impl Content {
    pub fn points(&self) -> Vec<[f64; 3]> {
        self.records.iter().flatten().copied().collect()
    }
}

impl Sink for Content {
    fn records(&mut self, records: Records<'_>) {
        self.records.extend(records.points.iter().map(|at| at.iter().all(|axis| axis.is_finite()).then_some(*at)));
        self.classes.extend(records.classes.unwrap_or_default());
        self.colours.extend(records.colours.unwrap_or_default());
    }
}

pub fn try_read(name: &str, bytes: impl AsRef<[u8]>, columns: Option<&str>) -> Result<(Info, Content), Error> {
    let (options, mut content) = (ReadOptions::default().colours(true).columns(columns), Content::default());
    Ok((pickwise_formats::read(Source::bytes(name, bytes.as_ref()), &options, &mut content)?, content))
}

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> (Info, Content) {
    try_read(name, bytes, None).unwrap()
}

/// The error for a file, which has to name the file and to contain `cause`.
#[track_caller]
pub fn refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) -> Error {
    let error = try_read(name, bytes, None).unwrap_err();
    assert!(error.to_string().starts_with(name) && error.cause().contains(cause), "{error}");
    error
}

/// A record's other fields, on one line.
#[track_caller]
pub fn fields(name: &str, bytes: impl AsRef<[u8]>, index: u32) -> String {
    let fields = pickwise_formats::record(Source::bytes(name, bytes.as_ref()), index, &ReadOptions::default()).unwrap();
    fields.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

pub fn warnings(info: &Info) -> String {
    info.warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}
