//! Indexes files into one saved index, a file at a time, in a bounded amount of memory.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use pickwise::{IndexWriter, LargeCloudBuilder};

use super::note::{Fingerprint, Note, relative};
use super::{is_index, open_index};
use crate::load::build_error;
use crate::{Error, ErrorKind, Info, ReadOptions, Records, Replacement, Result, Sink, Stage};

/// A good amount of memory for [`save_index`], in bytes. A file of up to 8 million points then needs no scratch space.
pub const INDEX_MEMORY: usize = 256_000_000;

/// Indexes clouds, folders of them and other indexes into one file, as the tiles that [`load_tiles`](crate::load_tiles)
/// would give.
///
/// It keeps to about `memory` bytes beside the readers' buffers. A file that needs more goes through scratch space in
/// the output's folder. Progress is reported as one long read. Until it succeeds, an older `output` stays as it was.
/// It gives each tile's file, with what that held.
pub fn save_index(
    inputs: &[impl AsRef<Path>],
    output: impl AsRef<Path>,
    memory: usize,
    options: &ReadOptions<'_>,
) -> Result<Vec<(PathBuf, Info)>> {
    let files = inputs.iter().map(crate::tiles).collect::<Result<Vec<_>>>()?.concat();
    let mut spared = files.clone();
    for file in &files {
        if crate::is_scene_file(file) {
            return Err(Error::new(ErrorKind::Invalid, file, "a scene file cannot be indexed; give its clouds' files"));
        } else if is_index(file) {
            spared.extend(open_index(file)?.tiles().map(|(_, part)| part.file));
        }
    }
    let replacement = Replacement::new(output)?.sparing(spared)?;
    let (folder, mut tiles) = (replacement.folder(), Vec::new());
    replacement.write(|out| {
        let mut saving = Saving { writer: IndexWriter::new(BufWriter::new(out))?, folder: folder?, memory };
        for (done, file) in files.iter().enumerate() {
            let progress = |stage, share: f64| {
                let own = if stage == Stage::Read { 0.6 * share } else { 0.6 + 0.4 * share };
                options.report(Stage::Read, (done as f64 + own) / files.len() as f64)
            };
            match is_index(file) {
                true => tiles.extend(saving.copy(file)?),
                false => tiles.push((file.clone(), saving.add(file, &options.progress(&progress))?)),
            }
        }
        saving.writer.finish().map(drop)
    })?;
    Ok(tiles)
}

/// Saves a cloud that is in memory as an index. Until it succeeds, an older `output` stays as it was.
pub fn save_cloud(cloud: &pickwise::Cloud, output: impl AsRef<Path>) -> Result<()> {
    Replacement::new(output)?.write(|out| {
        let mut writer = IndexWriter::new(BufWriter::new(out))?;
        writer.add(cloud, &[])?;
        writer.finish().map(drop)
    })
}

struct Saving<W> {
    writer: IndexWriter<W>,
    folder: PathBuf,
    memory: usize,
}

impl<W: Write> Saving<W> {
    fn add(&mut self, file: &Path, options: &ReadOptions<'_>) -> io::Result<Info> {
        let fingerprint =
            Fingerprint::of(file).map_err(|error| io::Error::other(Error::from_io(error).in_file(file)))?;
        let (builder, fault) =
            (LargeCloudBuilder::new(tempfile::tempfile_in(&self.folder)?, self.memory), OnceLock::new());
        let goes_on = |stage, share| fault.get().is_none() && options.report(stage, share);
        let mut intake = Intake { builder, fault: &fault };
        let read = crate::read(file, &options.progress(&goes_on), &mut intake);
        let named = |error: io::Error| match error.downcast() {
            Ok(error) => io::Error::other(build_error(file, &error)),
            Err(error) => error,
        };
        let builder = intake.builder;
        fault.into_inner().map_or(Ok(()), Err).map_err(named)?;
        let info = read.map_err(io::Error::other)?;
        if info.triangles > 0 {
            let cause =
                "it holds triangles, and an index holds only points; name it beside the index, or in a scene file";
            return Err(io::Error::other(Error::new(ErrorKind::Unsupported, file, cause)));
        }
        let (file, columns) = (relative(&self.folder, &file.canonicalize()?), options.columns.map(String::from));
        let note = serde_json::to_vec(&Note {
            file,
            fingerprint,
            columns,
            format: info.format,
            warnings: info.warnings.clone(),
        })?;
        builder.finish(&mut self.writer, &note, &|share| options.report(Stage::Build, share)).map_err(named)?;
        Ok(info)
    }

    /// Adds the tiles of another index as they are. Damage must not get a fresh checksum.
    fn copy(&mut self, file: &Path) -> io::Result<Vec<(PathBuf, Info)>> {
        let index = open_index(file).and_then(|index| index.verify().map(|()| index)).map_err(io::Error::other)?;
        for (cloud, part) in index.tiles() {
            let file = relative(&self.folder, &part.file.canonicalize().or_else(|_| std::path::absolute(&part.file))?);
            let (columns, format, warnings) = (part.columns, part.info.format, part.info.warnings);
            let note = part.fingerprint.map(|fingerprint| Note { file, fingerprint, columns, format, warnings });
            self.writer.add(cloud, &serde_json::to_vec(&note)?)?;
        }
        Ok(index.tiles().map(|(_, part)| (part.file, part.info)).collect())
    }
}

/// Passes records on to the builder. A sink cannot fail, so it notes the fault, which then cancels the read.
struct Intake<'a> {
    builder: LargeCloudBuilder<File>,
    fault: &'a OnceLock<io::Error>,
}

impl Sink for Intake<'_> {
    fn records(&mut self, Records { points, classes, .. }: Records<'_>) {
        let mut points = points.iter().enumerate();
        if self.fault.get().is_none()
            && let Err(fault) = points.try_for_each(|(at, &point)| self.builder.push(point, classes.map(|all| all[at])))
        {
            self.fault.get_or_init(|| fault);
        }
    }
}
