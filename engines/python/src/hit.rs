//! One hit.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::values::Vector;

/// What a pick found.
#[pyclass(frozen, get_all, module = "pickwise")]
pub struct Hit {
    id: u64,
    owner: u64,
    index: Option<u32>,
    name: Option<String>,
    at: Vector,
    distance: f64,
    score: f64,
    touch: Option<f64>,
    gap: Option<f64>,
    triangle: Option<u32>,
    barycentric: Option<Vector>,
    normal: Option<Vector>,
}

impl Hit {
    pub fn new(hit: pickwise::Hit, scene: &pickwise::Scene) -> Self {
        let pickwise::Hit { id, owner, index, distance, score, touch, gap, triangle, .. } = hit;
        let name: Option<&Arc<str>> = triangle.and_then(|_| scene.mesh(id)?.name.as_ref());
        let (at, barycentric, normal) = (hit.at.into(), hit.barycentric.map(Into::into), hit.normal.map(Into::into));
        let name = name.map(ToString::to_string);
        Self { id, owner, index, name, at, distance, score, touch, gap, triangle, barycentric, normal }
    }
}

#[pymethods]
impl Hit {
    fn __repr__(&self) -> String {
        let Self { id, at: (x, y, z), distance, .. } = self;
        let index = self.index.map(|index| format!(", index={index}")).unwrap_or_default();
        let name = self.name.as_ref().map(|name| format!(", name={name:?}")).unwrap_or_default();
        format!("Hit(id={id}{index}{name}, at=({x:.3}, {y:.3}, {z:.3}), distance={distance:.3})")
    }
}
