//! A scene, and its edits. Its other methods are in the files of their queries.

use std::mem::swap;
use std::path::PathBuf;

use numpy::{PyReadonlyArray1, PyReadonlyArray2};
use pickwise::sight::Occluder;
use pickwise::{PlacedCloud, Target};
use pickwise_io::LoadedScene;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;

use crate::arrays::{Positions, rows};
use crate::cloud::Cloud;
use crate::errors::{OrRaise, refusal};
use crate::values::Mesh;

#[pyclass(subclass, module = "pickwise._core")]
#[derive(Default)]
pub struct Scene(pub LoadedScene);

/// What a pointer, a targeter, aim assist or awareness remembers.
#[pyclass(module = "pickwise._core")]
pub struct Session(pickwise_io::Session);

#[pymethods]
impl Session {
    #[new]
    fn new() -> Self {
        Self(pickwise_io::Session::default().folder(PathBuf::new()))
    }

    #[staticmethod]
    fn refusal(py: Python<'_>, message: &str) -> Py<PyAny> {
        refusal(message).into_value(py).into_any()
    }
}

impl Scene {
    pub fn cloud(&self, id: u64) -> PyResult<&PlacedCloud> {
        self.0.scene.cloud(id).ok_or_else(|| PyKeyError::new_err(format!("no cloud has the id {id}")))
    }
}

#[pymethods]
impl Scene {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn __contains__(&self, id: u64) -> bool {
        self.0.scene.contains(id)
    }

    fn _ask(&mut self, session: &mut Session, query: &str) -> String {
        swap(session.0.scene_mut(), &mut self.0.scene);
        let answer = session.0.answer(query.as_bytes());
        swap(session.0.scene_mut(), &mut self.0.scene);
        answer
    }

    /// The ids of its targets, clouds, meshes and occluders.
    fn _ids(&self) -> [Vec<u64>; 4] {
        let scene = &self.0.scene;
        [
            scene.targets().map(|it| it.0).collect(),
            scene.clouds().map(|it| it.0).collect(),
            scene.meshes().map(|it| it.0).collect(),
            scene.occluders().map(|it| it.0).collect(),
        ]
    }

    fn name(&self, id: u64) -> Option<&str> {
        self.0.scene.mesh(id)?.name.as_deref()
    }

    #[getter]
    fn up(&self) -> crate::values::Vector {
        self.0.scene.up().into()
    }

    #[setter]
    fn set_up(&mut self, up: [f64; 3]) -> PyResult<()> {
        self.0.scene.set_up(up).or_raise()
    }

    fn _add_cloud(&mut self, id: u64, cloud: &Cloud) -> PyResult<()> {
        self.0.scene.insert_cloud(id, cloud.placed.clone()).or_raise()?;
        // The fields of a cloud that once had this id are not this one's.
        self.0.parts.retain(|part| part.cloud != Some(id));
        Ok(())
    }

    fn _add_mesh(&mut self, id: u64, mesh: &Mesh) -> PyResult<()> {
        self.0.scene.insert_mesh(id, mesh.0.clone()).or_raise()
    }

    fn _add_occluder(&mut self, id: u64, mesh: &Mesh) -> PyResult<()> {
        self.0.scene.insert_occluder(id, Occluder::new(mesh.0.clone())).or_raise()
    }

    /// Adds them all, or none.
    fn _add_spheres(
        &mut self,
        ids: PyReadonlyArray1<'_, u64>,
        centres: PyReadonlyArray2<'_, f64>,
        radii: PyReadonlyArray1<'_, f64>,
    ) -> PyResult<()> {
        let (scene, ids) = (&mut self.0.scene, ids.as_slice()?);
        for (row, ((&id, &at), &radius)) in ids.iter().zip(rows::<_, 3>(&centres)?).zip(radii.as_slice()?).enumerate() {
            if let Err(error) = scene.insert(id, Target::sphere(at, radius)) {
                ids[..row].iter().try_for_each(|&id| scene.remove(id)).or_raise()?;
                return Err(refusal(format!("row {row}: {error}")));
            }
        }
        Ok(())
    }

    fn _set_positions(&mut self, ids: PyReadonlyArray1<'_, u64>, positions: Positions<'_>) -> PyResult<()> {
        self.0.scene.set_positions(ids.as_slice()?, positions.points()?).or_raise()
    }

    fn _deform(&mut self, id: u64, vertices: PyReadonlyArray2<'_, f64>) -> PyResult<()> {
        self.0.scene.mesh(id).ok_or_else(|| PyKeyError::new_err(format!("no mesh has the id {id}")))?;
        self.0.scene.deform_mesh(id, rows::<_, 3>(&vertices)?).or_raise()
    }
}
