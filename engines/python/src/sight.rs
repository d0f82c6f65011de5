//! Batches of segments against occluders.

use numpy::{PyArray1, PyReadonlyArray2};
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::rows;
use crate::picks::{Columns, NOTHING, columns};
use crate::scene::Scene;
use crate::watch::{TASK, Watch};

type Ends<'py> = PyReadonlyArray2<'py, f64>;

#[pymethods]
impl Scene {
    fn _blocked<'py>(
        &self,
        py: Python<'py>,
        starts: Ends,
        ends: Ends,
        blockers: u32,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<bool>>> {
        let (scene, starts, ends) = (&self.0.scene, rows::<_, 3>(&starts)?, rows::<_, 3>(&ends)?);
        let mut blocked = vec![false; starts.len().min(ends.len())];
        Watch::new(progress).batch(py, blocked.len(), |stretch| {
            blocked[stretch.clone()].par_iter_mut().zip(stretch).with_min_len(TASK).try_for_each(|(blocked, row)| {
                *blocked = scene.blocked(starts[row], ends[row], blockers).map_err(|error| (row, error))?;
                Ok(())
            })
        })?;
        Ok(PyArray1::from_vec(py, blocked))
    }

    fn _cast<'py>(
        &self,
        py: Python<'py>,
        starts: Ends,
        ends: Ends,
        blockers: u32,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Columns<'py>> {
        let (scene, starts, ends) = (&self.0.scene, rows::<_, 3>(&starts)?, rows::<_, 3>(&ends)?);
        columns(py, starts.len().min(ends.len()), progress, |row| {
            Ok(scene.cast(starts[row], ends[row], blockers)?.map_or(NOTHING, |hit| {
                let ([x, y, z], none) = (hit.at, f64::NAN);
                ([1, hit.id.cast_signed(), -1, hit.triangle.into()], [x, y, z, none, none, none, hit.distance, none])
            }))
        })
    }
}
