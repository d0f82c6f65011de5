//! Things that are made once and used by many queries.

use numpy::{PyArray1, PyReadonlyArray2};
use pickwise::json::Document;
use pickwise_io::OwnedFilter;
use pyo3::prelude::*;

use crate::arrays::rows;
use crate::errors::OrRaise;

#[pyclass(frozen, subclass, module = "pickwise._core")]
pub struct Camera(pub pickwise::Camera);

#[pymethods]
impl Camera {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        pickwise_io::camera_from_json(json).map(Self).or_raise()
    }

    fn ray(&self, pixel: [f64; 2]) -> PyResult<(Vector, Vector)> {
        self.0.ray(pixel).map(|ray| (ray.start().into(), ray.dir().into())).or_raise()
    }

    fn _project<'py>(&self, py: Python<'py>, points: PyReadonlyArray2<'_, f64>) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let pixels = rows::<_, 3>(&points)?.iter().flat_map(|&at| self.0.project(at).unwrap_or([f64::NAN; 2]));
        Ok(PyArray1::from_iter(py, pixels))
    }
}

pub type Vector = (f64, f64, f64);

#[pyclass(frozen, subclass, module = "pickwise._core")]
pub struct Rule(pickwise::Rule);

#[pymethods]
impl Rule {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        let rule: pickwise::Rule = Document::new(json).and_then(|json| json.read(&[])).or_raise()?;
        rule.check().or_raise()?;
        Ok(Self(rule))
    }
}

/// A rule, or the name of one with its defaults.
pub fn rule_of(given: Option<&Bound<'_, PyAny>>) -> PyResult<Option<pickwise::Rule>> {
    let Some(given) = given else { return Ok(None) };
    if let Ok(rule) = given.cast::<Rule>() {
        return Ok(Some(rule.get().0));
    }
    pickwise::Rule::of_kind(given.extract()?).map(Some).or_raise()
}

#[pyclass(frozen, subclass, module = "pickwise._core")]
pub struct Filter(OwnedFilter);

#[pymethods]
impl Filter {
    #[new]
    fn new(json: &str) -> PyResult<Self> {
        OwnedFilter::from_json(json).map(Self).or_raise()
    }
}

pub fn filter_of(given: Option<&Filter>) -> &OwnedFilter {
    static OPEN: std::sync::LazyLock<OwnedFilter> = std::sync::LazyLock::new(OwnedFilter::default);
    given.map_or_else(|| &*OPEN, |filter| &filter.0)
}

#[pyclass(frozen, subclass, module = "pickwise._core")]
pub struct Mesh(pub pickwise::Mesh);

#[pymethods]
impl Mesh {
    #[new]
    fn new(
        py: Python<'_>,
        vertices: PyReadonlyArray2<'_, f64>,
        triangles: PyReadonlyArray2<'_, u32>,
    ) -> PyResult<Self> {
        let (vertices, triangles) = (rows(&vertices)?, rows(&triangles)?);
        py.detach(|| pickwise::Mesh::new(vertices, triangles)).map(Self).or_raise()
    }

    fn __len__(&self) -> usize {
        self.0.triangles().len()
    }
}
