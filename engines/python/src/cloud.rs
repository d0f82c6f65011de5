//! A cloud, and its neighbours.

use numpy::{PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pickwise::CloudOptions;
use pyo3::prelude::*;
use rayon::prelude::*;

use crate::arrays::{Positions, rows};
use crate::errors::OrRaise;
use crate::scene::Scene;
use crate::values::{Filter, filter_of};
use crate::watch::{TASK, Watch};

/// It stands in a scene of its own, for `near`.
#[pyclass(frozen, subclass, module = "pickwise._core")]
pub struct Cloud {
    pub placed: pickwise::PlacedCloud,
    scene: pickwise::Scene,
}

#[derive(FromPyObject)]
enum Source<'py> {
    Array(Positions<'py>),
    Shared(PyRef<'py, Scene>, u64),
}

type Array<'py, T> = Bound<'py, PyArray1<T>>;

#[pymethods]
impl Cloud {
    #[new]
    fn new(
        py: Python<'_>,
        points: Source<'_>,
        classes: Option<PyReadonlyArray1<'_, u8>>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let placed = match points {
            Source::Shared(scene, id) => scene.cloud(id)?.clone().enabled(true),
            Source::Array(points) => {
                let (points, watch) = (points.points()?, Watch::new(progress));
                let classes = classes.as_ref().map(|classes| classes.as_slice()).transpose()?;
                let built = py.detach(|| {
                    let report = |share| watch.report(share);
                    let options = CloudOptions::default().progress(&report);
                    pickwise::Cloud::build(points, &classes.map_or(options, |classes| options.classes(classes)))
                });
                watch.finish()?;
                built.or_raise()?.into()
            }
        };
        let mut scene = pickwise::Scene::new();
        scene.insert_cloud(0, placed.clone().layers(u32::MAX)).or_raise()?;
        Ok(Self { placed, scene })
    }

    /// With the rows that were skipped.
    fn __len__(&self) -> usize {
        self.placed.cloud.len() + self.placed.cloud.skipped()
    }

    #[getter]
    fn skipped(&self) -> usize {
        self.placed.cloud.skipped()
    }

    fn _points<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, f64>> {
        let mut all = vec![[f64::NAN; 3]; self.__len__()];
        let fill = || self.placed.points().map(|points| points.for_each(|(index, at)| all[index as usize] = at));
        py.detach(fill).or_raise()?;
        Ok(PyArray1::from_vec(py, all.into_flattened()))
    }

    fn _near<'py>(
        &self,
        py: Python<'py>,
        queries: PyReadonlyArray2<'_, f64>,
        count: usize,
        radius: f64,
        filter: Option<&Filter>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Array<'py, f64>, Array<'py, i64>)> {
        let (queries, filter, missing) = (rows::<_, 3>(&queries)?, filter_of(filter), self.__len__() as i64);
        // numpy raises MemoryError where a vector would abort.
        let zeros =
            |dtype: &str| py.import("numpy")?.call_method1("zeros", (queries.len().saturating_mul(count), dtype));
        let arrays: (Array<'py, f64>, Array<'py, i64>) = (zeros("float64")?.cast_into()?, zeros("int64")?.cast_into()?);
        let (mut distances, mut indices) = {
            use numpy::PyArrayMethods;
            (arrays.0.readwrite(), arrays.1.readwrite())
        };
        let (distances, indices) = (distances.as_slice_mut()?, indices.as_slice_mut()?);
        Watch::new(progress).batch(py, queries.len(), |stretch| {
            let cells = stretch.start * count..stretch.end * count;
            let tasks =
                distances[cells.clone()].par_chunks_mut(TASK * count).zip(indices[cells].par_chunks_mut(TASK * count));
            tasks.enumerate().try_for_each(|(task, (distances, indices))| {
                let (filter, mut found) = (filter.borrow(), Vec::new());
                let near = self.scene.near().count(count).radius(radius).filter(&filter);
                let outputs = distances.chunks_mut(count).zip(indices.chunks_mut(count));
                (stretch.start + task * TASK..).zip(outputs).try_for_each(|(row, (distances, indices))| {
                    near.find(queries[row], &mut found).map_err(|error| (row, error))?;
                    for (nth, cells) in distances.iter_mut().zip(indices).enumerate() {
                        (*cells.0, *cells.1) = found
                            .get(nth)
                            .map_or((f64::INFINITY, missing), |it| (it.distance, it.index.unwrap_or(0).into()));
                    }
                    Ok(())
                })
            })
        })?;
        Ok(arrays.clone())
    }

    fn _within<'py>(
        &self,
        py: Python<'py>,
        at: [f64; 3],
        radius: f64,
        filter: Option<&Filter>,
    ) -> PyResult<Array<'py, i64>> {
        let (filter, mut found) = (filter_of(filter), Vec::new());
        py.detach(|| self.scene.near().radius(radius).filter(&filter.borrow()).find(at, &mut found)).or_raise()?;
        Ok(PyArray1::from_iter(py, found.iter().filter_map(|it| it.index).map(i64::from)))
    }

    /// Saves the index, which `load` opens at once.
    fn save(&self, py: Python<'_>, path: std::path::PathBuf) -> PyResult<()> {
        py.detach(|| pickwise_io::save_cloud(&self.placed.cloud, path)).or_raise()
    }
}
