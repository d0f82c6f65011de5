//! Arrays, which the Python half has made contiguous and of the right shape.

use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pickwise::Points;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

#[derive(FromPyObject)]
pub enum Positions<'py> {
    Single(PyReadonlyArray2<'py, f32>),
    Double(PyReadonlyArray2<'py, f64>),
}

impl Positions<'_> {
    pub fn points(&self) -> PyResult<Points<'_>> {
        Ok(match self {
            Self::Single(array) => rows::<_, 3>(array)?.into(),
            Self::Double(array) => rows::<_, 3>(array)?.into(),
        })
    }
}

pub fn rows<'a, T: numpy::Element, const N: usize>(array: &'a PyReadonlyArray2<'_, T>) -> PyResult<&'a [[T; N]]> {
    if array.shape()[1] != N || !array.is_c_contiguous() {
        return Err(PyValueError::new_err(format!("the array must be contiguous, with {N} columns")));
    }
    Ok(array.as_slice()?.as_chunks().0)
}
