//! Refusals as the exceptions that Python programs expect.

use std::fmt::Display;

use pyo3::exceptions::{PyFileNotFoundError, PyKeyError, PyOSError, PyTypeError, PyValueError};
use pyo3::{PyErr, PyResult};

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for pickwise::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(refusal)
    }
}

impl<T> OrRaise<T> for Result<T, pickwise::json::Fault> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(refusal)
    }
}

impl<T> OrRaise<T> for pickwise_io::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| match error.kind() {
            pickwise_io::ErrorKind::Io if !error.file().exists() => PyFileNotFoundError::new_err(error.to_string()),
            pickwise_io::ErrorKind::Io => PyOSError::new_err(error.to_string()),
            _ => PyValueError::new_err(error.to_string()),
        })
    }
}

/// The protocol refuses in words alone, so these go by the words.
pub fn refusal(message: impl Display) -> PyErr {
    let message = message.to_string();
    if message.contains("unknown field") {
        PyTypeError::new_err(message)
    } else if message.ends_with("is not in the scene") {
        PyKeyError::new_err(message)
    } else {
        PyValueError::new_err(message)
    }
}
