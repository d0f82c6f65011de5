//! Lassos.

use numpy::{PyArray1, PyReadonlyArray2};
use pickwise::{Polygon, Select, Surface};
use pyo3::prelude::*;

use crate::arrays::rows;
use crate::errors::OrRaise;
use crate::scene::Scene;
use crate::values::{Camera, Filter, filter_of};

/// A camera and a polygon, if there are any; a filter; and whether to take only the front, and only what is enclosed.
type Lasso<'py> = (Option<(PyRef<'py, Camera>, PyReadonlyArray2<'py, f64>)>, Option<PyRef<'py, Filter>>, bool, bool);

impl Scene {
    fn with_select<T: Send>(
        &self,
        py: Python<'_>,
        (view, filter, front, enclosed): Lasso,
        run: impl FnOnce(Select<'_>) -> pickwise::Result<T> + Send,
    ) -> PyResult<T> {
        let view = match &view {
            Some((camera, corners)) => Some((&camera.0, Polygon::new(rows(corners)?).or_raise()?)),
            None => None,
        };
        let (scene, filter) = (&self.0.scene, filter_of(filter.as_deref()));
        let select = || {
            let filter = filter.borrow();
            let select = view.as_ref().map_or(scene.select_all(), |(camera, polygon)| scene.select(camera, polygon));
            let select = select.filter(&filter).enclosed(enclosed);
            run(if front { select.front(Surface::default()) } else { select })
        };
        py.detach(select).or_raise()
    }

    fn bits(&self, py: Python<'_>, id: u64, lasso: Lasso) -> PyResult<(Vec<u64>, u64)> {
        self.cloud(id)?;
        let mut words = Vec::new();
        let count = self.with_select(py, lasso, |select| select.mask(id, &mut words))?;
        Ok((words, count))
    }
}

#[pymethods]
impl Scene {
    fn _select_bits<'py>(&self, py: Python<'py>, id: u64, lasso: Lasso) -> PyResult<Bound<'py, PyArray1<u64>>> {
        Ok(PyArray1::from_vec(py, self.bits(py, id, lasso)?.0))
    }

    fn _select_indices<'py>(&self, py: Python<'py>, id: u64, lasso: Lasso) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let (words, count) = self.bits(py, id, lasso)?;
        let mut indices = Vec::with_capacity(count as usize);
        for (first, mut word) in (0..).step_by(64).zip(words) {
            while word != 0 {
                indices.push(first + i64::from(word.trailing_zeros()));
                word &= word - 1;
            }
        }
        Ok(PyArray1::from_vec(py, indices))
    }

    fn _select_ids(&self, py: Python<'_>, lasso: Lasso) -> PyResult<Vec<u64>> {
        let mut found = Vec::new();
        self.with_select(py, lasso, |select| select.list(&mut found))?;
        found.dedup_by_key(|it| it.id);
        Ok(found.iter().map(|it| it.id).collect())
    }
}
