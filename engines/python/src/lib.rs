//! The native half of the Python package: arrays, batches, and the calls that have to be quick.
//!
//! All else goes through the JSON protocol, which names each field and checks it. `pickwise/_core.pyi` lists what is here.

mod arrays;
mod cloud;
mod errors;
mod fields;
mod files;
mod hit;
mod picks;
mod scene;
mod selections;
mod sight;
mod values;
mod watch;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cloud::Cloud,
        files::save_index,
        hit::Hit,
        scene::{Scene, Session},
        values::{Camera, Filter, Mesh, Rule},
    };

    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| pickwise_cli::main(arguments))
    }
}
