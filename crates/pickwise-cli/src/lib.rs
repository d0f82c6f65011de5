//! The `pickwise` program, as a library so that the Python package can carry it.

#[macro_use]
mod terminal;

mod commands;
mod flags;
mod picture;
mod render;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
pub use crate::commands::selection_map;
use crate::flags::BadUsage;

/// Tells a 3D program what the user meant to pick, and who can see what.
#[derive(Parser)]
#[command(
    name = "pickwise",
    version,
    after_help = "\
Examples:
  pickwise demo
  pickwise pick scan.laz --from 0,-40,25 --to 3,10,2 --picture hit.png
  pickwise map scene.json --rule ray --rule angle --picture map.png"
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn run(arguments: Vec<OsString>) -> anyhow::Result<()> {
    let matches = Arguments::command().get_matches_from(arguments);
    // Whichever command draws it, a picture that cannot be written is refused before the long work.
    if let Some(Ok(Some(picture))) = matches.subcommand().map(|(_, flags)| flags.try_get_one::<PathBuf>("picture")) {
        pickwise_io::Replacement::new(picture)?;
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command.run()
}

/// Runs the program, whose name is the first argument, and gives its exit status.
pub fn main(arguments: Vec<OsString>) -> u8 {
    match run(arguments) {
        Ok(()) => 0,
        Err(error) if terminal::is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::complain("error", &format!("{error:#}"));
            if error.is::<BadUsage>() { 2 } else { 1 }
        }
    }
}
