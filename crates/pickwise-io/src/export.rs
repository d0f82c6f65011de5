//! From a scene's points back to their records, and from a selection to a file.

use std::fmt::Write as _;
use std::io::{self, BufWriter};
use std::path::Path;

use pickwise::{Cloud, PlacedCloud, Selected};

use crate::index::Fingerprint;
use crate::{Chosen, Error, ErrorKind, Field, LoadedScene, ReadOptions, Replacement, Result, ScenePart, Source};

impl ScenePart {
    /// What a record holds beside its position, for a hit's `index` in this part's cloud.
    pub fn record(&self, index: u32) -> Result<Vec<Field>> {
        self.check_source()?;
        crate::record(&self.file, index.wrapping_sub(self.first), &self.options())
    }

    /// Fails if it came through a saved index, and its file is gone or is no longer the one that was indexed.
    pub fn check_source(&self) -> Result<()> {
        let Some(index) = self.index_file.as_ref().map(|index| index.display()) else { return Ok(()) };
        let cause = match self.fingerprint.map(|indexed| Fingerprint::of(&self.file).map(|now| now == indexed)) {
            Some(Ok(true)) => return Ok(()),
            Some(Ok(false)) => format!("the file has changed since {index} was made from it; index it again"),
            Some(Err(error)) => {
                format!("{index} needs this file for its records, but {}", Error::from_io(error).cause())
            }
            None => "the index does not say which files hold its records".into(),
        };
        Err(Error::new(ErrorKind::Invalid, &self.file, cause))
    }

    fn options(&self) -> ReadOptions<'_> {
        ReadOptions::default().columns(self.columns.as_deref())
    }
}

/// Where some selected points' records are.
enum Origin<'a> {
    File(&'a ScenePart),
    Table(String),
}

impl LoadedScene {
    /// The file that a cloud's point came from.
    pub fn part_of(&self, cloud: u64, index: u32) -> Option<&ScenePart> {
        self.parts.iter().rfind(|part| part.cloud == Some(cloud) && part.first <= index)
    }

    /// Writes the records of the selected points with all their fields, as [`write_records`](crate::write_records) does.
    ///
    /// `selected` is in the order that a selection lists. No file of the scene is overwritten, and an older `output`
    /// stays as it was until this succeeds.
    pub fn write_selection(&self, selected: &[Selected], output: impl AsRef<Path>) -> Result<()> {
        let (output, mut runs, mut rest) = (output.as_ref(), Vec::new(), selected);
        let inputs = self.parts.iter().flat_map(|part| part.index_file.iter().chain([&part.file]));
        let replacement = Replacement::new(output)?.sparing(inputs)?;
        while let [Selected { id, index, .. }, ..] = *rest {
            let part = index.and_then(|index| self.part_of(id, index));
            let end = part.map_or(u64::MAX, |it| u64::from(it.first) + it.info.points + it.info.skipped);
            let own = rest.iter().take_while(|it| it.id == id && it.index.is_none_or(|index| u64::from(index) < end));
            let own = rest.split_off(..own.count().max(1)).unwrap_or_default();
            let indices =
                Vec::from_iter(own.iter().filter_map(|it| it.index?.checked_sub(part.map_or(0, |it| it.first))));
            match (part, self.scene.cloud(id)) {
                (Some(part), _) => runs.push((part.check_source().map(|()| Origin::File(part))?, indices)),
                (None, Some(placed)) => runs.push((Origin::Table(as_text(&placed.cloud)), indices)),
                (None, None) => {}
            }
        }
        // With nothing selected, the first cloud still lends its header.
        let first = self.parts.iter().find(|part| part.cloud.is_some()).filter(|_| runs.is_empty());
        runs.extend(first.map(|part| (Origin::File(part), Vec::new())));
        let chosen = Vec::from_iter(runs.iter().map(|(source, indices)| match source {
            Origin::File(part) => Chosen::new(&part.file, &part.options(), indices),
            Origin::Table(text) => {
                Chosen::new(Source::bytes("the scene's own points", text.as_bytes()), &ReadOptions::default(), indices)
            }
        }));
        replacement
            .write(|file| crate::write_records(&chosen, output, &mut BufWriter::new(file)).map_err(io::Error::other))
    }
}

/// A cloud that has no file, as a table with a row for each index.
fn as_text(cloud: &Cloud) -> String {
    let (placed, mut rows) = (PlacedCloud::new(cloud.clone()), vec![[f64::NAN; 3]; cloud.len() + cloud.skipped()]);
    placed.points().into_iter().flatten().for_each(|(index, at)| rows[index as usize] = at);
    rows.iter().fold("x,y,z\n".to_owned(), |mut text, [x, y, z]| {
        _ = writeln!(text, "{x},{y},{z}");
        text
    })
}
