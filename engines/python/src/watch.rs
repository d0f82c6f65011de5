//! Long work that runs without the GIL, tells its progress, and stops at Ctrl-C.

use std::ops::Range;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use crate::errors::refusal;

/// The rows of a batch that one thread takes at a time.
pub const TASK: usize = 128;

pub struct Watch {
    progress: Option<Py<PyAny>>,
    raised: OnceLock<PyErr>,
}

impl Watch {
    pub fn new(progress: Option<Py<PyAny>>) -> Self {
        Self { progress, raised: OnceLock::new() }
    }

    /// Tells the share that is done, and says whether to go on.
    pub fn report(&self, share: f64) -> bool {
        if let Err(error) = Python::attach(|py| self.tell(py, share)) {
            _ = self.raised.set(error);
        }
        self.raised.get().is_none()
    }

    /// The exception that stopped the work, if one did. The work's own error then only says that it was stopped.
    pub fn finish(self) -> PyResult<()> {
        self.raised.into_inner().map_or(Ok(()), Err)
    }

    /// Hands `work` the rows up to `len`, in stretches that take a twentieth of a second or so.
    pub fn batch(
        &self,
        py: Python<'_>,
        len: usize,
        mut work: impl FnMut(Range<usize>) -> Result<(), RowError> + Send,
    ) -> PyResult<()> {
        let (mut done, mut stretch) = (0, 4 * TASK);
        while done < len {
            let (rows, began) = (done..len.min(done + stretch), Instant::now());
            done = rows.end;
            py.detach(|| work(rows)).map_err(|(row, error)| refusal(format!("row {row}: {error}")))?;
            if began.elapsed() < Duration::from_millis(25) {
                stretch *= 2;
            }
            self.tell(py, done as f64 / len as f64)?;
        }
        Ok(())
    }

    fn tell(&self, py: Python<'_>, share: f64) -> PyResult<()> {
        py.check_signals()?;
        self.progress.as_ref().map_or(Ok(()), |progress| progress.call1(py, (share,)).map(drop))
    }
}

/// The number of a row that was refused, and why.
pub type RowError = (usize, pickwise::Error);
