//! All that lasts from one query to the next.

use std::path::PathBuf;
use std::time::Duration;

use pickwise::Scene;
use pickwise::assist::Assist;
use pickwise::awareness::Awareness;
use pickwise::pointer::Pointer;
use pickwise::targeting::Targeter;

/// A `reset` replaces all but the folders with their defaults.
#[derive(Debug, Default)]
pub(super) struct State {
    pub scene: Scene,
    pub pointer: Pointer,
    pub targeter: Targeter,
    pub assist: Assist,
    pub awareness: Awareness,
    pub build_time: Duration,
    /// Where the files that queries name are looked for.
    pub folders: Vec<PathBuf>,
}
