//! What a caller can ask of a reader.

use std::fmt;

/// The part of the work that a progress report is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Reading the file.
    Read,
    /// Building the cloud's index.
    Build,
}

/// How to read a file. The defaults suit any file that is not ambiguous.
#[derive(Clone, Copy, Default)]
pub struct ReadOptions<'a> {
    /// The columns that were named with [`Self::columns()`].
    pub columns: Option<&'a str>,
    pub(crate) colours: bool,
    pub(crate) progress: Option<&'a (dyn Fn(Stage, f64) -> bool + Sync)>,
}

impl<'a> ReadOptions<'a> {
    /// Names a text file's x, y and z columns, by heading or by number from 1: `"east,north,level"` or `"2,3,4"`.
    ///
    /// Two columns make a flat cloud with z = 0. Other formats ignore this.
    #[must_use]
    pub fn columns(self, columns: impl Into<Option<&'a str>>) -> Self {
        Self { columns: columns.into(), ..self }
    }

    /// Whether to read the points' colours too, where the file has any. Off by default.
    #[must_use]
    pub fn colours(self, colours: bool) -> Self {
        Self { colours, ..self }
    }

    /// Calls `progress` now and then with the share of a stage that is done, from 0 to 1. `false` cancels.
    #[must_use]
    pub fn progress(self, progress: &'a (dyn Fn(Stage, f64) -> bool + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Reports progress, and says whether to go on.
    pub fn report(&self, stage: Stage, share: f64) -> bool {
        self.progress.is_none_or(|progress| progress(stage, share))
    }
}

impl fmt::Debug for ReadOptions<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ReadOptions")
            .field("columns", &self.columns)
            .field("colours", &self.colours)
            .finish_non_exhaustive()
    }
}
