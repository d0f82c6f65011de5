//! `pickwise run`.

use std::fs::File;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use pickwise_io::Session;

use crate::flags::SceneFlags;

/// Answer JSON queries, one a line, for scripts and tests
///
/// Each answer is one line of JSON. A bad query is answered with {"error": "…"} and changes nothing; the rest are
/// still answered, and the exit status is then 1.
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"op": "pick", "ray": {"from": [0, 0, 0], "dir": [0, 0, -1]}}' | pickwise run scene.json"#)]
pub struct Run {
    /// A scene file, a cloud, a mesh, or a folder of tiles
    scene: PathBuf,
    /// A file of queries [default: standard input]
    queries: Option<PathBuf>,
    /// Add "nanos", the time spent in the library call, to each answer
    #[arg(long)]
    time: bool,
    /// A text file's x, y and z columns, by heading or by number from 1
    #[arg(long, value_name = "X,Y,Z")]
    columns: Option<String>,
}

impl Run {
    pub fn run(self) -> Result<()> {
        let file = self.queries.filter(|file| file != Path::new("-"));
        let name = file.as_ref().map_or("standard input".into(), |file| file.display().to_string());
        let unreadable = || format!("{name}: cannot be read");
        let queries: Box<dyn Read> = match &file {
            Some(file) => Box::new(File::open(file).with_context(unreadable)?),
            None => Box::new(io::stdin().lock()),
        };
        let folder = self.scene.parent().map(PathBuf::from).unwrap_or_default();
        let loaded = SceneFlags { files: vec![self.scene], columns: self.columns }.load(false)?;
        let mut session = Session::new(loaded).folder(folder).folder("").timed(self.time);

        let mut queries = pickwise_io::open_text(queries).map_err(|error| error.in_file(name.as_ref()))?;
        let (mut line, mut asked) = (Vec::new(), 0u64);
        while read_line(&mut queries, &mut line).with_context(unreadable)? {
            let too_long = line.len() > Session::MAX_QUERY_BYTES;
            if too_long || !line.trim_ascii().is_empty() {
                asked += 1;
                say!("{}", session.answer(&line))?;
            }
            if too_long {
                queries.skip_until(b'\n').with_context(unreadable)?;
            }
        }
        match session.refused() {
            0 => Ok(()),
            refused => bail!("{refused} of {asked} queries had an error for an answer"),
        }
    }
}

/// Reads a line without its end, but no more of it than shows that it is too long. False when there is none.
fn read_line(queries: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let read = queries.take(Session::MAX_QUERY_BYTES as u64 + 1).read_until(b'\n', line)?;
    line.pop_if(|last| *last == b'\n');
    Ok(read > 0)
}
