//! The other fields of a cloud's records, as arrays.

use numpy::PyArray1;
use pickwise_io::{Chosen, ReadOptions, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::errors::OrRaise;
use crate::scene::Scene;
use crate::watch::Watch;

/// A column is of the first of these kinds that holds all its values. A missing one is NaN, or empty text.
enum Column {
    Whole(Vec<i64>),
    Numbers(Vec<f64>),
    Text(Vec<String>),
}

impl Column {
    fn push(&mut self, value: Option<&Value>) {
        match (&mut *self, value) {
            (Self::Whole(all), Some(Value::Integer(value))) => return all.push(*value),
            (Self::Numbers(all), Some(Value::Integer(value))) => return all.push(*value as f64),
            (Self::Numbers(all), Some(Value::Number(value))) => return all.push(*value),
            (Self::Numbers(all), None) => return all.push(f64::NAN),
            (Self::Text(all), Some(Value::Text(text))) => return all.push(text.clone()),
            (Self::Text(all), value) => return all.push(value.map(Value::to_string).unwrap_or_default()),
            (Self::Whole(all), _) => *self = Self::Numbers(all.iter().map(|&value| value as f64).collect()),
            (Self::Numbers(all), _) => {
                let text = |value: &f64| if value.is_nan() { String::new() } else { value.to_string() };
                *self = Self::Text(all.iter().map(text).collect());
            }
        }
        self.push(value);
    }

    fn into_python(self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        match self {
            Self::Whole(all) => PyArray1::from_vec(py, all).into_py_any(py),
            Self::Numbers(all) => PyArray1::from_vec(py, all).into_py_any(py),
            Self::Text(all) => all.into_py_any(py),
        }
    }
}

#[pymethods]
impl Scene {
    fn _fields(&self, py: Python<'_>, id: u64, progress: Option<Py<PyAny>>) -> PyResult<Vec<(String, Py<PyAny>)>> {
        self.cloud(id)?;
        // An index that was saved from an array has no source but itself.
        let sources = self.0.parts.iter().filter(|part| part.index_file.as_ref() != Some(&part.file));
        let parts = Vec::from_iter(sources.filter(|part| part.cloud == Some(id)));
        parts.iter().try_for_each(|part| part.check_source()).or_raise()?;
        let counts = Vec::from_iter(parts.iter().map(|part| (part.info.points + part.info.skipped) as usize));
        let (indices, total) =
            (Vec::from_iter(0..*counts.iter().max().unwrap_or(&0) as u32), counts.iter().sum::<usize>());
        let chosen = Vec::from_iter(parts.iter().zip(counts).map(|(part, count)| {
            Chosen::new(&part.file, &ReadOptions::default().columns(part.columns.as_deref()), &indices[..count])
        }));

        let (watch, mut columns, mut done) = (Watch::new(progress), Vec::<Column>::new(), 0);
        let names = py.detach(|| {
            pickwise_io::read_table(&chosen, &mut |row| {
                let missing =
                    || if done == 0 { Column::Whole(Vec::new()) } else { Column::Numbers(vec![f64::NAN; done]) };
                columns.resize_with(row.len(), missing);
                columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value.as_ref()));
                done += 1;
                done % (1 << 14) > 0 && done < total || watch.report(done as f64 / total as f64)
            })
        });
        watch.finish()?;
        names.or_raise()?.into_iter().zip(columns).map(|(name, column)| Ok((name, column.into_python(py)?))).collect()
    }
}
