//! Text for people: results on standard output, and progress and complaints on standard error.

mod numbers;
mod progress;
mod table;

use std::io::{self, Write};
use std::path::Path;

pub use numbers::{bytes, counted, duration, plural, point, rounded};
pub use progress::Progress;
pub use table::Table;

/// As `println!`, but flushed, and a closed pipe is an error to hand up and not a panic.
macro_rules! say {
    ($($text:tt)+) => {
        $crate::terminal::write_line(format!($($text)+))
    };
}

pub fn write_line(line: String) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all((line + "\n").as_bytes())?;
    out.flush()
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

pub fn complain(label: &str, message: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "{label}: {}", printable(message));
}

/// Each with its file's name.
pub fn warnings(file: &Path, info: &pickwise_io::Info) -> impl Iterator<Item = String> {
    info.warnings.iter().map(|warning| format!("{}: {warning}", file.display()))
}

pub fn warn_of(file: &Path, info: &pickwise_io::Info) {
    warnings(file, info).for_each(|warning| complain("warning", &warning));
}

/// Escapes control characters, so that a file or its name cannot steer the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A mesh's name, safe to print.
pub fn name_of(scene: &pickwise::Scene, id: u64) -> Option<String> {
    scene.mesh(id)?.name.as_deref().map(printable)
}
