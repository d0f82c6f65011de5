//! The `pickwise` program.

#[macro_use]
mod terminal;

mod commands;
mod flags;

mod picture;
mod render;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::commands::Command;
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

fn run() -> anyhow::Result<()> {
    let matches = Arguments::command().get_matches();
    // Whichever command draws it, a picture that cannot be written is refused before the long work.
    if let Some(Ok(Some(picture))) = matches.subcommand().map(|(_, flags)| flags.try_get_one::<PathBuf>("picture")) {
        pickwise_io::Replacement::new(picture)?;
    }
    Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command.run()
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if terminal::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain("error", &format!("{error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { 2 } else { 1 })
        }
    }
}
