//! `pickwise index`.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pickwise_io::{INDEX_MEMORY, ReadOptions};

use crate::terminal::{Progress, bytes, duration, plural, printable, warn_of};

/// Index clouds once, into a file that every command then opens at once
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pickwise index tiles/ --output site.pwi
  pickwise pick site.pwi --from 0,-40,25 --to 3,10,2")]
pub struct Index {
    /// Clouds, folders of them, and other indexes
    #[arg(required = true, value_name = "INPUT")]
    inputs: Vec<PathBuf>,
    /// The index to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// A text file's x, y and z columns, by heading or by number from 1
    #[arg(long, value_name = "X,Y,Z")]
    columns: Option<String>,
    /// About how much memory to use. A file that needs more goes through scratch space beside the output
    #[arg(long, value_name = "MB", default_value_t = INDEX_MEMORY / 1_000_000)]
    memory: usize,
}

impl Index {
    pub fn run(self) -> Result<()> {
        let (bar, start) = (Progress::new(), Instant::now());
        let progress = |_, share| bar.show("indexing", share);
        let options = ReadOptions::default().columns(self.columns.as_deref()).progress(&progress);
        let tiles =
            pickwise_io::save_index(&self.inputs, &self.output, self.memory.saturating_mul(1_000_000), &options)?;
        drop(bar);
        tiles.iter().for_each(|(file, info)| warn_of(file, info));
        let points = plural(tiles.iter().map(|(_, info)| info.points).sum(), "point");
        let (files, size) = (plural(tiles.len() as u64, "file"), bytes(self.output.metadata()?.len() as usize));
        let name = printable(&self.output.to_string_lossy());
        Ok(say!("{name}: {points} from {files}, {size}, in {}", duration(start.elapsed()))?)
    }
}
