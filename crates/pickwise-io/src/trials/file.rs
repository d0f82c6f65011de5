//! Trials on disk: one JSON object a line, gzipped or not.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::bufread::MultiGzDecoder;
use flate2::write::GzEncoder;
use serde::Serialize;

use super::Trial;
use crate::json::{Document, Fault, Parsed};
use crate::{Error, ErrorKind, Replacement, Result, open_text};

const LONGEST_LINE: u64 = 64 << 20;

/// Gzip may swell to this many bytes, or to 64 times the size of a larger file.
const MOST_UNPACKED: u64 = 128 << 20;

/// Reads a file of trials. Gzip is told by the file's first bytes, not by its name.
pub fn read(path: impl AsRef<Path>) -> Result<Vec<Trial>> {
    let path = path.as_ref();
    let unreadable = |error| Error::from_io(error).in_file(path);
    let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
    let gzipped = file.fill_buf().map_err(unreadable)?.starts_with(&[0x1f, 0x8b]);
    let size = file.get_ref().metadata().map_err(unreadable)?.len();
    let most = if gzipped { MOST_UNPACKED.max(size.saturating_mul(64)) } else { u64::MAX };
    let file: Box<dyn Read> = if gzipped { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) };
    let mut lines = open_text(file).map_err(|error| error.in_file(path))?;

    let (mut trials, mut line, mut unpacked) = (Vec::new(), Vec::new(), 0);
    for number in 1.. {
        let refuse = |kind, cause: String| Error::new(kind, path, cause).on_line(number);
        line.clear();
        match lines.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line) {
            Ok(0) => break,
            Ok(length) if length as u64 > LONGEST_LINE && !line.ends_with(b"\n") => {
                return Err(refuse(ErrorKind::Limit, "is longer than the limit of 64 MB".into()));
            }
            Ok(length) => unpacked += length as u64,
            Err(error) if gzipped => return Err(refuse(ErrorKind::Invalid, format!("is cut or damaged: {error}"))),
            Err(error) => return Err(unreadable(error)),
        }
        if unpacked > most {
            let cause = format!("unpacks to more than the limit of {} MB for its size; unpack it first", most >> 20);
            return Err(Error::new(ErrorKind::Limit, path, cause));
        }
        let text = line.trim_ascii();
        if !text.is_empty() {
            let trial = parse(text).map_err(|fault| fault.in_document("a trial").to_string());
            trials.push(trial.map_err(|cause| refuse(ErrorKind::Invalid, cause))?);
        }
    }
    if trials.is_empty() {
        return Err(Error::new(ErrorKind::Invalid, path, "holds no trials"));
    }
    Ok(trials)
}

fn parse(line: &[u8]) -> Parsed<Trial> {
    if !line.starts_with(b"{") {
        return Err(Fault::sentence("is not a trial, which is a JSON object on one line"));
    }
    let line = str::from_utf8(line).map_err(|error| Fault::new(format!("must be UTF-8: {error}")))?;
    // Other fields are passed over, so that a study can keep notes of its own.
    let trial: Trial = Document::new(line)?.read(&[])?;
    trial.check()?;
    Ok(trial)
}

/// Writes trials to a file, gzipped if its name ends in `.gz`. Nothing is written if one of them is not valid.
pub fn write(path: impl AsRef<Path>, trials: &[Trial]) -> Result<()> {
    let path = path.as_ref();
    for (number, trial) in (1..).zip(trials) {
        trial.check().map_err(|error| Error::new(ErrorKind::Invalid, path, error.to_string()).on_line(number))?;
    }
    Replacement::new(path)?.write(|file| {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            let mut packed = GzEncoder::new(file, Compression::default());
            write_lines(&mut packed, trials)?;
            packed.try_finish()
        } else {
            write_lines(file, trials)
        }
    })
}

fn write_lines(out: impl Write, trials: &[Trial]) -> io::Result<()> {
    /// Each line has the version, so that files can be cut and joined line by line.
    #[derive(Serialize)]
    struct Line<'a> {
        version: u32,
        #[serde(flatten)]
        trial: &'a Trial,
    }
    let mut out = BufWriter::new(out);
    for trial in trials {
        serde_json::to_writer(&mut out, &Line { version: pickwise::json::VERSION, trial })?;
        out.write_all(b"\n")?;
    }
    out.flush()
}
