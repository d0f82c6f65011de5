//! Opening files, and saving indexes and selections.

use std::path::PathBuf;

use numpy::PyReadonlyArray1;
use pickwise::Selected;
use pickwise_io::{INDEX_MEMORY, Info, ReadOptions, Stage};
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::scene::Scene;
use crate::watch::Watch;

/// Runs `work` without the GIL. `read` is the share of it that reading takes, and the rest is for indexing.
fn reading<T: Send>(
    py: Python<'_>,
    read: f64,
    columns: Option<&str>,
    progress: Option<Py<PyAny>>,
    work: impl FnOnce(&ReadOptions<'_>) -> pickwise_io::Result<T> + Send,
) -> PyResult<T> {
    let watch = Watch::new(progress);
    let report =
        |stage, share: f64| watch.report(if stage == Stage::Read { read * share } else { read + (1.0 - read) * share });
    let result = py.detach(|| work(&ReadOptions::default().columns(columns).progress(&report)));
    watch.finish()?;
    result.or_raise()
}

fn warnings_of<'a>(files: impl Iterator<Item = (&'a PathBuf, &'a Info)>) -> Vec<String> {
    let own = |(file, info): (&'a PathBuf, &'a Info)| {
        info.warnings.iter().map(move |warning| format!("{}: {warning}", file.display()))
    };
    files.flat_map(own).collect()
}

/// Gives the readers' warnings.
#[pyfunction]
pub fn save_index(
    py: Python<'_>,
    inputs: Vec<PathBuf>,
    output: PathBuf,
    memory: Option<usize>,
    columns: Option<&str>,
    progress: Option<Py<PyAny>>,
) -> PyResult<Vec<String>> {
    let memory = memory.unwrap_or(INDEX_MEMORY);
    let files =
        reading(py, 1.0, columns, progress, |options| pickwise_io::save_index(&inputs, output, memory, options))?;
    Ok(warnings_of(files.iter().map(|(file, info)| (file, info))))
}

#[pymethods]
impl Scene {
    /// Gives the readers' warnings.
    fn _load(
        &mut self,
        py: Python<'_>,
        path: PathBuf,
        columns: Option<&str>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Vec<String>> {
        self.0 = reading(py, 0.8, columns, progress, |options| pickwise_io::load_scene(&path, options))?;
        if !pickwise_io::is_scene_file(&path) {
            let up = self.0.usual_up();
            self.0.scene.set_up(up).or_raise()?;
        }
        Ok(warnings_of(self.0.parts.iter().map(|part| (&part.file, &part.info))))
    }

    fn _write(&self, py: Python<'_>, path: PathBuf, id: u64, indices: PyReadonlyArray1<'_, u32>) -> PyResult<()> {
        let selected = Vec::from_iter(indices.as_slice()?.iter().map(|&index| Selected::new(id, Some(index))));
        py.detach(|| self.0.write_selection(&selected, path)).or_raise()
    }
}
