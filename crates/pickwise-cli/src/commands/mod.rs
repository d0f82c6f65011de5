//! The commands, a file each.

mod demo;
mod index;
mod info;
mod map;
mod measure;
mod pick;
mod run;
mod score;
mod see;
mod select;

use anyhow::Result;
use clap::Subcommand;

pub use map::selection_map;

#[derive(Subcommand)]
pub enum Command {
    Demo(demo::Demo),
    Pick(pick::Pick),
    Measure(measure::Measure),
    Map(map::Map),
    See(see::See),
    Select(select::Select),
    Index(index::Index),
    Info(info::Info),
    Run(run::Run),
    Score(score::Score),
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Demo(command) => command.run(),
            Self::Pick(command) => command.run(),
            Self::Measure(command) => command.run(),
            Self::Map(command) => command.run(),
            Self::See(command) => command.run(),
            Self::Select(command) => command.run(),
            Self::Index(command) => command.run(),
            Self::Info(command) => command.run(),
            Self::Run(command) => command.run(),
            Self::Score(command) => command.run(),
        }
    }
}
